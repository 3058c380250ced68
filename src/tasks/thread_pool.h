#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "tasks/job_queue.h"

namespace bdg {

/// Runs jobs on threads that share the main thread's memory. One starts at once, and the others when there is work.
class ThreadPool final : public Executor {
 public:
  /// A worker calls `wake` when it has started, and when it has finished an awaited job. It calls `prepare`
  /// before each job.
  ThreadPool(size_t mostThreads, std::function<void()> wake, std::function<void()> prepare = [] {});
  ~ThreadPool() override;

  void submit(JobRef job) override;

  /// Takes no more jobs, and so never again touches what a dead thread may have held.
  void close() { isClosed_ = true; }

  [[nodiscard]] size_t threads() const { return threads_.size(); }

 private:
  void addThread();
  JobRef waitForJob();

  size_t mostThreads_;
  std::function<void()> wake_, prepare_;
  std::vector<std::thread> threads_;
  bool isClosed_ = false;

  std::mutex mutex_;  ///< Held only to touch the queue, since the main thread may not sleep on it.
  std::condition_variable jobsChanged_;
  JobQueue queue_;
  size_t busy_ = 0;
  bool isStopping_ = false;
};

}  // namespace bdg
