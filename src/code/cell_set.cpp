#include "code/cell_set.h"

#include <algorithm>

#include "base/error.h"
#include "code/cell_key.h"
#include "code/text_code.h"

namespace bdg {
namespace {

/// Sorted, and no cell overlaps another.
using Keys = std::vector<CellKey>;
using KeySpan = std::span<const CellKey>;

void checkDimensions(std::span<const Cell> a, std::span<const Cell> b) {
  if (a.empty() && b.empty()) return;
  const Cell& first = a.empty() ? b.front() : a.front();
  for (const auto cells : {a, b}) {
    const auto other = std::ranges::find(cells, !first.hasHeight, &Cell::hasHeight);
    if (other == cells.end()) continue;
    fail("mixed-dimensions", "The code \"", toCode(first), "\" is ", first.hasHeight ? "3D" : "2D", " and \"",
         toCode(*other), "\" is ", other->hasHeight ? "3D" : "2D", ". Sets must be all 2D or all 3D.");
  }
}

/// Empty, with room for a result of `count` cells. A double holds any count, and exactly where it matters.
std::vector<Cell> reserveResult(double count) {
  if (count > kMostCellsInResult) {
    fail("too-large", "The result would have ", count, " cells, and the limit is ", kMostCellsInResult,
         ". Use a coarser level, or a part of the set at a time.");
  }
  std::vector<Cell> cells;
  cells.reserve(static_cast<size_t>(count));
  return cells;
}

/// While `keys` ends with all the children of one cell, puts that cell in their place.
void mergeLastSiblings(Keys& keys) {
  for (int level = keys.back().level(); level > 1; --level) {
    const CellKey parent = keys.back().ancestor(level - 1);
    const uint32_t count = parent.childCount();
    if (keys.size() < count) return;
    const KeySpan last = KeySpan(keys).last(count);
    for (uint32_t rank = count; rank-- > 0;) {
      if (last[rank] != parent.child(rank)) return;
    }
    keys.erase(keys.end() - count, keys.end());
    keys.push_back(parent);
  }
}

/// The fewest cells that fill the space of `a` and `b`.
Keys compactKeys(std::span<const Cell> a, std::span<const Cell> b = {}) {
  std::vector<CellKey> all;
  all.reserve(a.size() + b.size());
  for (const auto cells : {a, b}) {
    for (const Cell& cell : cells) all.emplace_back(cell);
  }
  std::ranges::sort(all);

  Keys keys;
  for (const CellKey key : all) {
    if (!keys.empty() && keys.back().contains(key)) continue;
    keys.push_back(key);
    mergeLastSiblings(keys);
  }
  return keys;
}

std::vector<Cell> toCells(KeySpan keys) {
  std::vector<Cell> cells(keys.size());
  std::ranges::transform(keys, cells.begin(), &CellKey::cell);
  return cells;
}

/// Among `keys`, the one that holds `cell`, or those that lie inside it.
KeySpan overlapping(KeySpan keys, CellKey cell) {
  const auto first = std::ranges::lower_bound(keys, cell);
  if (first != keys.begin() && first[-1].contains(cell)) return {first - 1, first};
  return {first, std::find_if_not(first, keys.end(), [cell](CellKey key) { return cell.contains(key); })};
}

/// Calls `visit(parent, firstRank, endRank)` for each run of siblings that is left of `cell` without `holes`, which lie
/// strictly inside it. There are a few runs for each hole, however many cells they hold.
void forEachRunAround(CellKey cell, KeySpan holes, const auto& visit) {
  const int childLevel = cell.level() + 1;
  uint32_t firstRank = 0;
  while (!holes.empty()) {
    const CellKey child = holes.front().ancestor(childLevel);
    const KeySpan inside = overlapping(holes, child);
    visit(cell, firstRank, child.rankAt(childLevel));
    if (inside.front() != child) forEachRunAround(child, inside, visit);
    firstRank = child.rankAt(childLevel) + 1;
    holes = holes.subspan(inside.size());
  }
  visit(cell, firstRank, cell.childCount());
}

/// Visits, in order, what `removed` leaves of `kept`: cells left whole, and runs as `forEachRunAround` does.
void forEachRemainder(KeySpan kept, KeySpan removed, const auto& visitWhole, const auto& visitRun) {
  for (const CellKey cell : kept) {
    const KeySpan holes = overlapping(removed, cell);
    if (holes.empty()) {
      visitWhole(cell);
    } else if (!holes.front().contains(cell)) {
      forEachRunAround(cell, holes, visitRun);
    }
  }
}

double descendantCount(const Cell& cell, int level) {
  const glm::dvec3 split = stepOf(cell.level) / stepOf(level);
  return split.x * split.y * (cell.hasHeight ? split.z : 1);
}

void appendDescendants(const Cell& cell, int level, std::vector<Cell>& out) {
  if (cell.level == level) return out.push_back(cell);
  const Siblings children(cell.level + 1, cell.hasHeight);
  for (uint32_t rank = 0; rank < children.count(); ++rank) appendDescendants(children.childOf(cell, rank), level, out);
}

}  // namespace

std::vector<Cell> compact(std::span<const Cell> cells) { return unionOf(cells, {}); }

std::vector<Cell> uncompact(std::span<const Cell> cells, int level) {
  checkedLevel(level);
  for (const Cell& cell : cells) {
    if (cell.level <= level) continue;
    fail("invalid-level", "The code \"", toCode(cell), "\" is of level ", cell.level,
         ", so it cannot be split into cells of level ", level, ". To round it out, take its parent first.");
  }
  const std::vector<Cell> coarse = compact(cells);
  double count = 0;
  for (const Cell& cell : coarse) count += descendantCount(cell, level);

  std::vector<Cell> fine = reserveResult(count);
  for (const Cell& cell : coarse) appendDescendants(cell, level, fine);
  return fine;
}

std::vector<Cell> unionOf(std::span<const Cell> a, std::span<const Cell> b) {
  checkDimensions(a, b);
  return toCells(compactKeys(a, b));
}

std::vector<Cell> intersectionOf(std::span<const Cell> a, std::span<const Cell> b) {
  checkDimensions(a, b);
  const Keys others = compactKeys(b);
  // No siblings are left to merge: a parent that both sets fill is already whole in both.
  Keys shared;
  for (const CellKey cell : compactKeys(a)) {
    // Of two cells that overlap, the inner one has the greater key.
    for (const CellKey other : overlapping(others, cell)) shared.push_back(std::max(cell, other));
  }
  return toCells(shared);
}

std::vector<Cell> differenceOf(std::span<const Cell> a, std::span<const Cell> b) {
  checkDimensions(a, b);
  const Keys kept = compactKeys(a);
  const Keys removed = compactKeys(b);

  double count = 0;
  forEachRemainder(
      kept, removed, [&](CellKey) { ++count; }, [&](CellKey, uint32_t first, uint32_t end) { count += end - first; });

  std::vector<Cell> left = reserveResult(count);
  const auto appendRun = [&](CellKey parentKey, uint32_t first, uint32_t end) {
    const Cell parent = parentKey.cell();
    const Siblings children(parent.level + 1, parent.hasHeight);
    for (uint32_t rank = first; rank < end; ++rank) left.push_back(children.childOf(parent, rank));
  };
  forEachRemainder(kept, removed, [&](CellKey whole) { left.push_back(whole.cell()); }, appendRun);
  return left;
}

}  // namespace bdg
