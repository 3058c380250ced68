#include "code/hierarchy.h"

#include "base/error.h"
#include "code/siblings.h"
#include "code/text_code.h"

namespace bdg {
namespace {

/// Longitude has no ends.
bool hasCode(const Cell& cell) {
  const Int3& step = stepOf(cell.level);
  return mirrored(cell.index.y) * step.y < kPolarCap && mirrored(cell.index.z) * step.z < kHeightLimit;
}

}  // namespace

Cell parentOf(const Cell& cell, int level) {
  if (level < 1 || level > cell.level) {
    fail("invalid-level", "The code \"", Named{"value", toCode(cell)}, "\" is of level ", Named{"level", cell.level},
         ", and has no parent at level ", level, level < 1 ? ": level 1 is the coarsest." : ", which is finer.");
  }
  return {floorDiv(cell.box().low, stepOf(level)), level, cell.hasHeight};
}

std::vector<Cell> childrenOf(const Cell& cell) {
  if (cell.level == kFinestLevel) {
    fail("invalid-level", "The code \"", Named{"value", toCode(cell)}, "\" has no children: level 10 is the finest.");
  }
  const Siblings siblings(cell.level + 1, cell.hasHeight);
  std::vector<Cell> children;
  children.reserve(siblings.count());
  for (uint32_t rank = 0; rank < siblings.count(); ++rank) children.push_back(siblings.childOf(cell, rank));
  return children;
}

std::vector<Cell> neighborsOf(const Cell& cell, bool diagonal) {
  const int layers = cell.hasHeight ? 1 : 0;
  std::vector<Cell> neighbors;
  neighbors.reserve(kMostNeighbors);
  for (int z = -layers; z <= layers; ++z) {
    for (int y = -1; y <= 1; ++y) {
      for (int x = -1; x <= 1; ++x) {
        const int axesMoved = std::abs(x) + std::abs(y) + std::abs(z);
        if (axesMoved == 0 || (axesMoved > 1 && !diagonal)) continue;
        const Cell neighbor{{cell.index.x + x, cell.index.y + y, cell.index.z + z}, cell.level, cell.hasHeight};
        if (hasCode(neighbor)) neighbors.push_back(neighbor.wrapped());
      }
    }
  }
  return neighbors;
}

}  // namespace bdg
