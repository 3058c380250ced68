#pragma once

#include "tiles/tile.h"

namespace bdg {

/// One tile to be made. The main thread owns it, and reads `tile` only once `isFinished`.
struct Job {
  enum class State : uint8_t { Waiting, Done, OutOfMemory };

  VolumeRef volume;
  TileSpec spec;
  std::atomic<double> priority = 0;  ///< The highest runs first, and among equals the oldest.
  bool isAwaited = false;            ///< Someone sleeps until it is finished. Views do not: they look on each frame.

  CancelFlag cancelled = false;
  std::atomic<State> state = State::Waiting;
  Tile tile;

  [[nodiscard]] bool isFinished() const { return state != State::Waiting; }

  /// Generates the tile on this thread.
  void run();

  /// Throws `std::bad_alloc` if the job ran out of memory.
  Tile take();
};

using JobRef = std::shared_ptr<Job>;

/// Runs jobs somewhere else than on the main thread.
class Executor {
 public:
  virtual ~Executor() = default;
  virtual void submit(JobRef job) = 0;
};

}  // namespace bdg
