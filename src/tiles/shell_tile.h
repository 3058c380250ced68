#pragma once

#include "tiles/tile.h"

namespace bdg {

/// The boundary of the volume's cells on the tile's lattice, cut to the tile's region. It never makes the cells.
Tile generateShell(const Volume& volume, const TileSpec& spec, const CancelFlag& cancelled);

/// The same with all its walls, for a region that holds the whole volume.
std::vector<Face> closedShell(const Volume& volume, const TileSpec& spec);

/// The finest whose columns are at least `step` ticks across.
TileResolution shellResolutionFor(Int step, int finest);

TileResolution shellRootResolution(const Box& bounds, int finest);

FaceScale faceScaleOf(const TileResolution& resolution, int finest);

}  // namespace bdg
