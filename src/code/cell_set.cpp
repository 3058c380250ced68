// Compiled for speed.
#include "code/cell_set.h"

#include <algorithm>
#include <span>

#include "base/error.h"
#include "code/text_code.h"

namespace bdg {
namespace {

/// Sorted, and no cell overlaps another.
using KeySpan = std::span<const CellKey>;

/// If `keys` ends with all the children of one cell, their number.
uint32_t fullSiblingsAtEnd(KeySpan keys) {
  const int level = keys.back().level();
  if (level == 1) return 0;
  const CellKey parent = keys.back().ancestor(level - 1);
  const uint32_t count = parent.childCount();
  if (keys.size() < count || keys.back() != parent.child(count - 1)) return 0;
  const KeySpan last = keys.last(count);
  for (uint32_t rank = count; rank-- > 0;) {
    if (last[rank] != parent.child(rank)) return 0;
  }
  return count;
}

/// Among `keys`, the one that holds `cell`, or those that lie inside it. Those before them are dropped from `keys`.
KeySpan overlapping(KeySpan& keys, CellKey cell) {
  while (!keys.empty() && keys.front() < cell && !keys.front().contains(cell)) keys = keys.subspan(1);
  if (!keys.empty() && keys.front().contains(cell)) return keys.first(1);
  return {keys.begin(), std::ranges::find_if_not(keys, [cell](CellKey key) { return cell.contains(key); })};
}

/// Counts cells, and collects them too if it has somewhere to put them.
struct Remainder {
  CellKeys* cells = nullptr;
  double count = 0;

  void addChildren(CellKey parent, uint32_t firstRank, uint32_t endRank) {
    count += endRank - firstRank;
    for (uint32_t rank = firstRank; cells != nullptr && rank < endRank; ++rank) cells->push_back(parent.child(rank));
  }

  /// `holes` lie strictly inside `cell`. There are a few runs of siblings for each hole, however many cells they hold.
  void addAround(CellKey cell, KeySpan holes) {
    const int childLevel = cell.level() + 1;
    uint32_t firstRank = 0;
    while (!holes.empty()) {
      const CellKey child = holes.front().ancestor(childLevel);
      const KeySpan inside = overlapping(holes, child);
      addChildren(cell, firstRank, child.rankAt(childLevel));
      if (inside.front() != child) addAround(child, inside);
      firstRank = child.rankAt(childLevel) + 1;
      holes = holes.subspan(inside.size());
    }
    addChildren(cell, firstRank, cell.childCount());
  }

  void addDifference(KeySpan kept, KeySpan removed) {
    for (const CellKey cell : kept) {
      const KeySpan holes = overlapping(removed, cell);
      if (holes.empty()) {
        ++count;
        if (cells != nullptr) cells->push_back(cell);
      } else if (!holes.front().contains(cell)) {
        addAround(cell, holes);
      }
    }
  }
};

void addDescendants(CellKey cell, int level, CellKeys& out) {
  if (cell.level() == level) return out.push_back(cell);
  for (uint32_t rank = 0, count = cell.childCount(); rank < count; ++rank) addDescendants(cell.child(rank), level, out);
}

/// A double holds any count, and exactly where it matters.
CellKeys withRoomFor(double count) {
  checkResultSize(count);
  CellKeys cells;
  cells.reserve(static_cast<size_t>(count));
  return cells;
}

void compactBoth(CellKeys& a, CellKeys& b) {
  if (!a.empty() && !b.empty()) checkDimensions(a.front(), b.front());
  for (CellKeys* cells : {&a, &b}) *cells = compact(std::move(*cells));
}

}  // namespace

void checkDimensions(CellKey a, CellKey b) {
  if (a.hasHeight() == b.hasHeight()) return;
  fail("mixed-dimensions", "The code \"", Named{"value", toCode(a.cell())}, "\" is ", a.hasHeight() ? "3D" : "2D",
       " and \"", Named{"otherCode", toCode(b.cell())}, "\" is ", b.hasHeight() ? "3D" : "2D",
       ". Sets must be all 2D or all 3D.");
}

void checkResultSize(double count) {
  if (count <= kMostCellsInResult) return;
  fail("too-large", "The result would have ", Named{"count", count}, " ", Named{"what", "cells"}, ", and the limit is ",
       Named{"limit", kMostCellsInResult}, ". Use a coarser level, or a part of the set at a time.");
}

CellKeys compact(CellKeys cells) {
  for (const CellKey cell : cells) {
    if (cell.hasHeight() != cells.front().hasHeight()) checkDimensions(cells.front(), cell);
  }
  CellKey::sort(cells);
  size_t size = 0;
  for (const CellKey cell : cells) {
    if (size > 0 && cells[size - 1].contains(cell)) continue;
    cells[size++] = cell;
    while (const uint32_t siblings = fullSiblingsAtEnd(KeySpan(cells).first(size))) {
      size -= siblings - 1;
      cells[size - 1] = cells[size - 1].ancestor(cells[size - 1].level() - 1);
    }
  }
  cells.resize(size);
  return cells;
}

CellKeys uncompact(CellKeys cells, int level) {
  checkedLevel(level);
  for (const CellKey cell : cells) {
    if (cell.level() <= level) continue;
    fail("invalid-level", "The code \"", Named{"value", toCode(cell.cell())}, "\" is of level ",
         Named{"level", cell.level()}, ", so it cannot be split into cells of level ", level,
         ". To round it out, take its parent first.");
  }
  const CellKeys coarse = compact(std::move(cells));
  double count = 0;
  for (const CellKey cell : coarse) {
    const glm::dvec3 split = glm::dvec3(stepOf(cell.level())) / glm::dvec3(stepOf(level));
    count += split.x * split.y * (cell.hasHeight() ? split.z : 1);
  }
  CellKeys fine = withRoomFor(count);
  for (const CellKey cell : coarse) addDescendants(cell, level, fine);
  return fine;
}

CellKeys intersectionOf(CellKeys a, CellKeys b) {
  compactBoth(a, b);
  // No siblings are left to merge: a parent that both sets fill is already whole in both.
  CellKeys shared;
  KeySpan others = b;
  for (const CellKey cell : a) {
    // Of two cells that overlap, the inner one has the greater key.
    for (const CellKey other : overlapping(others, cell)) shared.push_back(std::max(cell, other));
  }
  return shared;
}

CellKeys differenceOf(CellKeys a, CellKeys b) {
  compactBoth(a, b);
  Remainder counted;
  counted.addDifference(a, b);
  CellKeys left = withRoomFor(counted.count);
  Remainder{&left}.addDifference(a, b);
  return left;
}

}  // namespace bdg
