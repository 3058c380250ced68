#pragma once

// Jobs on plain Workers, each with its own instance of the module. JavaScript only carries the messages.
//
// A request is a job's input, with its volume unless the worker has that already.

#include <map>

#include "tasks/job_queue.h"

namespace bdg {

/// How many volumes a worker keeps.
inline constexpr size_t kVolumesKept = 64;

/// The main thread's side. Workers are known by numbers of the caller's choice. Nothing here throws: a job for which
/// there is no memory is finished as such.
class RemoteExecutor final : public Executor {
 public:
  void submit(JobRef job) override { queue_.push(job); }

  [[nodiscard]] bool sharesMemory() const override { return false; }
  [[nodiscard]] size_t waiting() const { return queue_.size(); }

  /// The next message for a worker, if there is one. Each gets one reply, in order.
  std::optional<ByteWriter> requestFor(uint32_t worker);

  /// `reply` holds `bulkBytes` of `Job::Reply::bulk` first. An empty one says that memory ran out, here or there.
  void receive(uint32_t worker, Buffer reply, size_t bulkBytes);

  /// Queues the jobs of a dead worker again.
  void lose(uint32_t worker);

 private:
  struct Worker {
    std::vector<std::weak_ptr<Job>> running;  ///< A few, the oldest first.
    std::array<std::optional<std::weak_ptr<const Volume>>, kVolumesKept> volumes;
    size_t nextPlace = 0;

    /// `job` may be null: there may still be volumes to forget.
    std::optional<ByteWriter> requestFor(const JobRef& job);
  };

  JobQueue queue_;
  std::map<uint32_t, Worker> workers_;
};

/// A worker's side.
class RemoteWorker {
 public:
  Job::Reply serve(std::span<const std::byte> request);

 private:
  std::array<VolumeRef, kVolumesKept> volumes_;
};

}  // namespace bdg
