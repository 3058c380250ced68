#include "cells/tree_cover.h"

#include <utility>

#include "base/sort.h"
#include "volume/limits.h"
#include "volume/unite.h"

namespace bdg {
namespace {

constexpr int kCoarsestFlatLevel = 4;

/// A window as a tree sees it.
class TreeWindow {
 public:
  TreeWindow(const CellTree& tree, const Window& window) : window_(window), hasHeight_(tree.hasHeight()) {
    if (!hasHeight_) window_.cells = flattened(window_.cells);
  }

  [[nodiscard]] Box ticks() const {
    Box box = window_.cells * window_.step;
    if (!hasHeight_) std::tie(box.low.z, box.high.z) = std::pair(-kHeightLimit, kHeightLimit);
    return box;
  }

  /// The window's cells that belong to a box.
  [[nodiscard]] Box cellsOf(const Box& box, Containment containment = Containment::Overlap) const {
    const Int3& step = window_.step;
    Box cells = box.cells(step);
    if (containment == Containment::Inside) cells = {ceilDiv(box.low, step), floorDiv(box.high, step)};
    if (containment == Containment::Center) {
      cells = {ceilDiv(box.low - step / Int{2}, step), ceilDiv(box.high - step / Int{2}, step)};
      const Layers layers = layersOf({toHeight(box.low.z), toHeight(box.high.z)}, step.z, containment);
      std::tie(cells.low.z, cells.high.z) = std::pair(layers.low, layers.high);
    }
    return (hasHeight_ ? cells : flattened(cells)) & window_.cells;
  }

 private:
  Window window_;
  bool hasHeight_;
};

/// Calls `visit(Box)` for the stacks of a branch's children that are missing, where they overlap a box.
void forEachGap(const CellTree& tree, const TreeCell& branch, const Box& within, auto&& visit) {
  const Int3 step = tree.stepAt(branch.level + 1);
  const Box area = ((within & branch.box) + -branch.box.low).roundedOut(step) + branch.box.low;
  for (Int y = area.low.y; y < area.high.y; y += step.y) {
    for (Int x = area.low.x; x < area.high.x; x += step.x) {
      Box rest{{x, y, area.low.z}, {x + step.x, y + step.y, area.high.z}};
      tree.forEachChild(branch, Box(rest), [&](const TreeCell& child) {
        if (child.box.low.z > rest.low.z) visit(Box{rest.low, {rest.high.x, rest.high.y, child.box.low.z}});
        rest.low.z = child.box.high.z;
      });
      if (!rest.empty()) visit(rest);
    }
  }
}

}  // namespace

Spans coverOf(const CellTree& tree, const Window& window, Containment containment) {
  const TreeWindow seen(tree, window);
  std::vector<Box> boxes;
  tree.walk(seen.ticks(), [&](const TreeCell& cell) {
    const Box cells = seen.cellsOf(cell.bounds, containment);
    if (cells.empty()) return false;
    const bool isSettled = cell.isSolid || (containment == Containment::Overlap && cells.size() == Int3(1) &&
                                            seen.ticks().contains(cell.bounds));
    if (isSettled && (boxes.empty() || boxes.back() != cells)) boxes.push_back(cells);
    return !isSettled;
  });
  return unite(std::move(boxes));
}

Spans drawnCellsOf(const CellTree& tree, const Window& window) {
  const TreeWindow seen(tree, window);
  const auto level = static_cast<int>(std::ranges::find(kSteps, window.step) - kSteps.begin());
  const auto finalLevelOf = [&](int own) {
    return tree.hasHeight() ? std::max(own, kCoarsestFlatLevel) : kFinestLevel + 1;
  };

  Spans spans;
  const auto draw = [&](const Box& box, uint32_t paletteIndex, bool isFinal) {
    const auto [low, high] = seen.cellsOf(box);
    for (Int y = low.y; y < high.y; ++y) spans.push_back({y, low.x, high.x, low.z, high.z, paletteIndex, isFinal});
  };
  tree.walk(seen.ticks(), [&](const TreeCell& cell) {
    if (cell.isLeaf() || cell.level == level) {
      const int last = cell.isLeaf() ? finalLevelOf(cell.level) : kFinestLevel + 1;
      if (level <= last) draw(cell.box, tree.paletteIndexOf(cell), level == last);
      return false;
    }
    if (const int last = finalLevelOf(cell.level + 1); cell.owner != kNoIndex && level <= last) {
      forEachGap(tree, cell, seen.ticks(), [&](const Box& gap) { draw(gap, cell.owner, level == last); });
    }
    return true;
  });
  sortBy(spans, [](const Span& span) { return std::tuple(span.y, span.x0, span.z0); });
  return spans;
}

std::optional<Part> partOf(const CellTree& tree, const Box& box) {
  std::optional<Part> found;
  tree.walk(box, [&](const TreeCell& cell) {
    const Box more = cell.bounds & box;
    if (found && found->bounds.contains(more)) return false;
    if (!cell.isSolid && more != cell.bounds) return true;
    found = found ? Part{found->bounds | more} : Part{more, cell.isSolid};
    return false;
  });
  return found;
}

}  // namespace bdg
