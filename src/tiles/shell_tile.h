#pragma once

#include "tiles/tile.h"

namespace bdg {

/// The boundary of the volume's cells on the tile's lattice, cut to the tile's region. It never makes the cells.
Tile generateShell(const Volume& volume, const TileSpec& spec, const CancelFlag& cancelled);

TileResolution shellRootResolution(const Box& bounds, int finest);

FaceScale faceScaleOf(const TileResolution& resolution, int finest);

}  // namespace bdg
