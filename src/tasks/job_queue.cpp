#include "tasks/job_queue.h"

#include <new>

namespace bdg {

void JobQueue::push(const JobRef& job) {
  if (jobs_.size() == jobs_.capacity()) std::erase_if(jobs_, [](const auto& waiting) { return waiting.expired(); });
  try {
    jobs_.push_back(job);
  } catch (const std::bad_alloc&) {
    job->state = Job::State::OutOfMemory;
  }
}

JobRef JobQueue::pop() {
  JobRef first;
  for (const std::weak_ptr<Job>& waiting : jobs_) {
    JobRef job = waiting.lock();
    if (job && (!first || job->priority > first->priority)) first = std::move(job);
  }
  std::erase_if(jobs_, [&](const std::weak_ptr<Job>& job) {
    return job.expired() || (!job.owner_before(first) && !first.owner_before(job));
  });
  return first;
}

}  // namespace bdg
