#pragma once

// The cells above, below and beside a cell. They are 2D or 3D as it is.

#include <vector>

#include "code/cell.h"

namespace bdg {

/// The cell of `level` that holds `cell`. At its own level that is the cell itself; a finer level is refused.
Cell parentOf(const Cell& cell, int level);

/// The cells of the next level, in the order of their codes. There are at most 3,375. Throws at level 10.
std::vector<Cell> childrenOf(const Cell& cell);

inline constexpr size_t kMostNeighbors = 26;

/// The cells of the same level that share a face, or with `diagonal` an edge or a corner too: from west to east, then
/// south to north, then bottom to top. They wrap at 180°. There are none past 88°, or past the ends of the heights.
std::vector<Cell> neighborsOf(const Cell& cell, bool diagonal);

}  // namespace bdg
