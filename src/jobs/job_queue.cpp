#include "jobs/job_queue.h"

namespace bdg {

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
