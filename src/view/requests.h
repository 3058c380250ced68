#pragma once

#include "tasks/job.h"
#include "view/draw_tile.h"

namespace bdg {

struct Request {
  JobRef job;
  uint32_t paletteVersion = 0;  ///< Of the colour that the job paints with.
  Stamp wantedAt = 0;
};

/// A view's jobs. Each choice says anew which it wants, and the rest are given up.
class Requests {
 public:
  explicit Requests(Executor& executor) : executor_(executor) {}
  Requests(const Requests&) = delete;
  Requests& operator=(const Requests&) = delete;
  ~Requests() { clear(); }

  /// Starts a choice, which gets no more than `limit` of the jobs that it wants.
  void begin(Stamp stamp, size_t limit) {
    stamp_ = stamp;
    room_ = limit;
  }

  /// Keeps asking for what `slot` holds, or else for what `make()` returns. Call it most urgent first.
  void want(std::weak_ptr<Request>& slot, double priority, auto&& make) {
    if (room_ == 0) return;
    --room_;
    if (slot.expired()) slot = requests_.emplace_back(std::make_shared<Request>(make()));
    const std::shared_ptr<Request> request = slot.lock();
    request->job->priority = priority;
    request->wantedAt = stamp_;
  }

  /// Empties a slot whose job is finished. Null if it is not.
  static std::shared_ptr<Request> takeFinished(std::weak_ptr<Request>& slot);

  /// Gives up the jobs that the choice did not want, and starts the new ones.
  void commit();

  void clear();

  [[nodiscard]] size_t size() const { return requests_.size(); }
  [[nodiscard]] bool anyFinished() const;

 private:
  Executor& executor_;
  std::vector<std::shared_ptr<Request>> requests_;
  size_t submitted_ = 0, room_ = 0;
  Stamp stamp_ = 0;
};

}  // namespace bdg
