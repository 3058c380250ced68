#pragma once

// Where an aircraft meets a volume's cells, found by halving boxes of them. The ceiling is ignored.

#include "code/cell.h"
#include "flight/sweep.h"
#include "volume/volume.h"

namespace bdg {

/// Halves a box of several columns along the roundest line that crosses it, where cells and patches tend to end.
std::pair<Box, Box> halvesOf(const Box& box);

/// Widens the contacts with a volume's exact shape to those with its cells. Only their fringes need searching.
Steps widenToCells(const Volume& volume, const Sweep& sweep, int level, Intervals& contacts);

/// A cell of the volume that the aircraft touches at the start of a contact: its own, if that is one.
Steps findFirstCell(const Volume& volume, const Sweep& sweep, int level, Interval contact, std::optional<Cell>& cell);

}  // namespace bdg
