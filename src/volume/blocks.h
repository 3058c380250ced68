#pragma once

#include "volume/volume.h"

namespace bdg {

/// Cuts a volume's cells at one level into blocks, for making them a little at a time in constant memory.
class BlockWalk {
 public:
  /// A block holds up to about `size` cells, and is at most 256 across, so that floats can place them.
  BlockWalk(VolumeRef volume, int level, Int size);

  /// In cells. Blocks do not overlap, and together hold every cell that overlaps the volume.
  std::optional<Box> next();

 private:
  VolumeRef volume_;
  Int across_, depth_;
  Window rest_;  ///< On the lattice whose columns are blocks, and whose layers are the level's.
  Spans row_;    ///< What is left of the row in hand.
  Int layersDone_ = 0;
};

}  // namespace bdg
