#pragma once

#include <atomic>

#include "base/task.h"
#include "tiles/buffer.h"
#include "volume/volume.h"

namespace bdg {

/// A task that waits in a queue for a worker. The main thread owns it, and reads its result only once `isFinished`.
class Job : public Task {
 public:
  enum class State : uint8_t { Waiting, Done, OutOfMemory };

  /// A result on its way back from a plain Worker. The main thread gets both parts in one buffer, which it may keep.
  struct Reply {
    Buffer buffer;
    std::span<const std::byte> bulk;  ///< Within `buffer`.
    ByteWriter rest;
  };

  /// Does a job in another instance of the module, where a function has the same address as here.
  using Server = Reply (*)(const VolumeRef& volume, ByteReader& request);

  VolumeRef volume;                  ///< The one that it reads, if any. A plain Worker keeps it for later jobs.
  std::atomic<double> priority = 0;  ///< The highest runs first, and among equals the oldest.
  bool isAwaited = false;            ///< Someone sleeps until it is finished. Views do not: they look on each frame.
  std::atomic<bool> cancelled = false;
  std::atomic<State> state = State::Waiting;

  [[nodiscard]] bool isFinished() const { return state != State::Waiting; }
  [[nodiscard]] double progress() const override { return isFinished() ? 1 : 0; }

  /// Advances it on this thread until it is done or cancelled.
  void run();

  // For plain Workers, which share no memory with the main thread:
  [[nodiscard]] virtual Server server() const = 0;
  /// `volume`, or as much of it as the job reads.
  [[nodiscard]] virtual VolumeRef volumeToSend() const { return volume; }
  virtual void writeRequest(ByteWriter& out) const = 0;
  virtual void readReply(Buffer reply, size_t bulkBytes) = 0;

 protected:
  /// Throws `std::bad_alloc` if the job ran out of memory.
  void checkResult() const;
};

using JobRef = std::shared_ptr<Job>;

/// Runs jobs somewhere else than on the main thread.
class Executor {
 public:
  virtual ~Executor() = default;
  virtual void submit(JobRef job) = 0;

  /// If not, each result is copied to the main thread.
  [[nodiscard]] virtual bool sharesMemory() const { return true; }
};

}  // namespace bdg
