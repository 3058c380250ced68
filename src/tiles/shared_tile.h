#pragma once

// Tiles that many small zones share. Their instances are left to be painted.

#include "tiles/tile.h"

namespace bdg {

/// One instance for each box. Each stands in for the zones that it holds.
Instances generateStandIns(std::span<const Box> boxes);

struct SharedShapes {
  Instances instances;
  std::vector<uint32_t> counts;  ///< Of each volume's instances, which follow one another.
};

/// Each volume whole, as a closed shell or as boxes, at the resolution of `spec`. Its region is ignored.
SharedShapes generateShapes(std::span<const VolumeRef> volumes, TileSpec spec);

}  // namespace bdg
