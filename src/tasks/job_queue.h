#pragma once

#include "tasks/job.h"

namespace bdg {

/// The jobs that wait. It is short, and priorities change on every frame, so it is searched and not kept in order.
/// It does not keep a job alive: one that its owner lets go is gone, with its volume.
class JobQueue {
 public:
  /// If there is no room for a job, it is finished as out of memory, so that nobody waits for it in vain.
  void push(const JobRef& job);

  /// Null if none waits.
  JobRef pop();

  [[nodiscard]] size_t size() const { return jobs_.size(); }

 private:
  std::vector<std::weak_ptr<Job>> jobs_;
};

}  // namespace bdg
