#include "jobs/thread_pool.h"

namespace bdg {

ThreadPool::ThreadPool(size_t mostThreads, std::function<void()> wake)
    : mostThreads_(mostThreads), wake_(std::move(wake)) {
  addThread();
}

ThreadPool::~ThreadPool() {
  {
    const std::scoped_lock lock(mutex_);
    isStopping_ = true;
  }
  jobsChanged_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::submit(JobRef job) {
  std::unique_lock lock(mutex_);
  queue_.push(job);
  const bool isShortOfThreads = queue_.size() + busy_ > threads_.size();
  lock.unlock();
  jobsChanged_.notify_one();
  if (isShortOfThreads && threads_.size() < mostThreads_) addThread();
}

void ThreadPool::addThread() {
  threads_.emplace_back([this] {
    wake_();
    while (JobRef job = waitForJob()) {
      job->run();
      const bool isAwaited = job->isAwaited;
      job.reset();
      if (isAwaited) wake_();
      const std::scoped_lock lock(mutex_);
      --busy_;
    }
  });
}

JobRef ThreadPool::waitForJob() {
  std::unique_lock lock(mutex_);
  JobRef job;
  jobsChanged_.wait(lock, [&] { return isStopping_ || (job = queue_.pop()); });
  if (job) ++busy_;
  return job;
}

}  // namespace bdg
