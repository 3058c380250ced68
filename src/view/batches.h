#pragma once

#include "view/draw_tile.h"

namespace bdg {

/// Puts draw tiles that are to be merged next to each other, and returns the size of each batch.
///
/// While there are few draw tiles, each stays alone. Beyond that, small ones of one level and shape share a square of
/// the lattice, which is as small as leaves few enough batches. Squares do not move with the camera, so most batches
/// outlast a change of view.
std::vector<size_t> arrangeInBatches(std::vector<DrawTileRef>& drawTiles);

}  // namespace bdg
