#pragma once

// What a tree of cells has in a window or a box. In 2D it has every height, and spans have the one layer 0.

#include "cells/cell_tree.h"
#include "volume/volume.h"

namespace bdg {

/// `Inside` finds only the cells that lie within one cell of the grid, which on the grid's own lattices is all.
Spans coverOf(const CellTree& tree, const Window& window, Containment containment);

/// As `Volume::drawnCells`. In 3D each listed cell is final at its own level, or at level 4 if it is coarser, so that
/// it does not sag. What finer cells leave of it is final at their levels. In 2D nothing is final.
Spans drawnCellsOf(const CellTree& tree, const Window& window);

std::optional<Part> partOf(const CellTree& tree, const Box& box);

}  // namespace bdg
