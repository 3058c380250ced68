#pragma once

#include "jobs/job.h"

namespace bdg {

/// The jobs that wait. It is short, and priorities change on every frame, so it is searched and not kept in order.
/// It does not keep a job alive: one that its owner lets go is gone, with its volume.
class JobQueue {
 public:
  void push(const JobRef& job) {
    if (jobs_.size() == jobs_.capacity()) dropAbandoned();
    jobs_.push_back(job);
  }

  /// Null if none waits.
  JobRef pop();

  [[nodiscard]] size_t size() const { return jobs_.size(); }

 private:
  void dropAbandoned() {
    std::erase_if(jobs_, [](const std::weak_ptr<Job>& job) { return job.expired(); });
  }

  std::vector<std::weak_ptr<Job>> jobs_;
};

}  // namespace bdg
