#pragma once

#include "tasks/tile_job.h"
#include "volume/blocks.h"

namespace bdg {

/// Every cell of a zone at one level, tile after tile, made a few tiles ahead of the one in hand.
///
/// Cells are quicker to make than to copy. So where the workers share no memory, each tile is made on this thread.
class TileStream {
 public:
  TileStream(const Zone& zone, int level, Containment containment, Executor& executor);
  TileStream(const TileStream&) = delete;
  TileStream& operator=(const TileStream&) = delete;
  ~TileStream();

  enum class Status : uint8_t { Waiting, Ready, Ended };

  /// Lets go of the tile in hand, and takes the next if it is ready. Throws if that could not be made.
  Status advance();

  [[nodiscard]] const Instances& current() const { return current_; }

 private:
  void requestAhead();

  VolumeRef volume_;
  Palette palette_;
  TileSpec spec_;
  BlockWalk blocks_;
  std::optional<Box> block_;  ///< It waits for its ground.
  Executor& executor_;
  std::vector<std::shared_ptr<TileJob>> jobs_;
  Instances current_;
};

}  // namespace bdg
