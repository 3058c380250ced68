#pragma once

// Sets of cells, taken as the space that they fill.
//
// The input may be of mixed levels and in any order, with cells that repeat or lie inside one another. It must be all
// 2D or all 3D. A result is in the order of its codes. Except that of `uncompact`, it is compact: the fewest cells that
// fill that space. The time is O(n log n) in the input, plus the size of the result.

#include <span>
#include <vector>

#include "code/cell.h"

namespace bdg {

/// Only `uncompact` and `differenceOf` can give more cells than they take. They count first, and refuse more than this.
inline constexpr size_t kMostCellsInResult = 10'000'000;

std::vector<Cell> compact(std::span<const Cell> cells);

/// The same space, in cells of `level`. A finer cell is refused, since rounding it out or in would change the space.
std::vector<Cell> uncompact(std::span<const Cell> cells, int level);

std::vector<Cell> unionOf(std::span<const Cell> a, std::span<const Cell> b);
std::vector<Cell> intersectionOf(std::span<const Cell> a, std::span<const Cell> b);

/// What is in `a` and not in `b`.
std::vector<Cell> differenceOf(std::span<const Cell> a, std::span<const Cell> b);

}  // namespace bdg
