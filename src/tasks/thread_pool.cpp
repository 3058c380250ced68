#include "tasks/thread_pool.h"

#include <cstdlib>

namespace bdg {
namespace {

/// Emscripten does not check that it got the memory for a thread's stack. This leaves a margin for the other threads.
bool hasRoomForThread() {
  void* volatile room = std::malloc(size_t{4} << 20);  // Volatile, or the compiler would take it as given.
  const bool hasRoom = room != nullptr;
  std::free(room);
  return hasRoom;
}

}  // namespace

ThreadPool::ThreadPool(size_t mostThreads, std::function<void()> wake, std::function<void()> prepare)
    : mostThreads_(mostThreads), wake_(std::move(wake)), prepare_(std::move(prepare)) {
  threads_.reserve(mostThreads);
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
  if (isClosed_) return;
  std::unique_lock lock(mutex_);
  queue_.push(job);
  const bool isShortOfThreads = queue_.size() + busy_ > threads_.size();
  lock.unlock();
  jobsChanged_.notify_one();
  if (isShortOfThreads && threads_.size() < mostThreads_ && hasRoomForThread()) addThread();
}

void ThreadPool::addThread() {
  threads_.emplace_back([this] {
    wake_();
    while (JobRef job = waitForJob()) {
      prepare_();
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
