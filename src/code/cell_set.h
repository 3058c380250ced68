#pragma once

// Sets of cells, taken as the space that they fill.
//
// The input may be of mixed levels and in any order, with cells that repeat or lie inside one another. It must be all
// 2D or all 3D. A result is in the order of its codes. Except that of `uncompact`, it is compact: the fewest cells that
// fill that space. The time is linear in the input and the result.

#include <vector>

#include "code/cell_key.h"

namespace bdg {

using CellKeys = std::vector<CellKey>;

/// Only `uncompact` and `differenceOf` can give more cells than they take. They count first, and refuse more than this.
inline constexpr size_t kMostCellsInResult = 10'000'000;

/// Throws unless they are all 2D or all 3D.
void checkDimensions(CellKey a, CellKey b);
/// Throws if a result of so many cells is over the limit.
void checkResultSize(double count);

/// A union is this of all its cells.
CellKeys compact(CellKeys cells);

/// The same space, in cells of `level`. A finer cell is refused, since rounding it out or in would change the space.
CellKeys uncompact(CellKeys cells, int level);

CellKeys intersectionOf(CellKeys a, CellKeys b);

/// What is in `a` and not in `b`.
CellKeys differenceOf(CellKeys a, CellKeys b);

}  // namespace bdg
