#pragma once

#include "tiles/tile.h"

namespace bdg {

Tile generateBoxes(const Volume& volume, const TileSpec& spec, const CancelFlag& cancelled);

/// The instances of that tile alone.
Instances trimmedBoxes(const Volume& volume, const TileSpec& spec);

/// The finest level, up to 4, at which `bounds` has no more cells than at level 1. A zone so large that one flat box
/// would sag below it gets a few hundred cells instead.
TileResolution boxRootResolution(const Box& bounds, int finest);

}  // namespace bdg
