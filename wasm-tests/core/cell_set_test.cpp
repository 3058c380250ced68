#include "code/cell_set.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>

#include "code/hierarchy.h"
#include "code/text_code.h"
#include "support.h"

namespace bdg::test {
namespace {

using Cells = std::vector<Cell>;

CellKeys keysOf(const Cells& cells) { return CellKeys(cells.begin(), cells.end()); }

Cells cellsOf(const CellKeys& keys) {
  Cells cells;
  for (const CellKey key : keys) cells.push_back(key.cell());
  return cells;
}

Cells compact(const Cells& cells) { return cellsOf(bdg::compact(keysOf(cells))); }
Cells uncompact(const Cells& cells, int level) { return cellsOf(bdg::uncompact(keysOf(cells), level)); }
Cells unionOf(Cells a, const Cells& b) {
  a.insert(a.end(), b.begin(), b.end());
  return compact(a);
}
Cells intersectionOf(const Cells& a, const Cells& b) { return cellsOf(bdg::intersectionOf(keysOf(a), keysOf(b))); }
Cells differenceOf(const Cells& a, const Cells& b) { return cellsOf(bdg::differenceOf(keysOf(a), keysOf(b))); }

/// The indexes of the cells of `level` that a set fills, sorted.
using Space = std::vector<std::array<Int, 3>>;

Space spaceOf(const Cells& cells, int level) {
  Space space;
  for (const Cell& cell : cells) {
    const Box box = cell.box().cells(stepOf(level));
    for (Int x = box.low.x; x < box.high.x; ++x) {
      for (Int y = box.low.y; y < box.high.y; ++y) {
        for (Int z = box.low.z; z < (cell.hasHeight ? box.high.z : 1); ++z) space.push_back({x, y, z});
      }
    }
  }
  std::ranges::sort(space);
  space.erase(std::ranges::unique(space).begin(), space.end());
  return space;
}

/// Whether the codes rise, none lies inside another, and no parent has all its children there.
bool isCompact(const Cells& cells) {
  std::map<std::string, size_t> childrenSeen;
  std::string previous = " ";
  for (const Cell& cell : cells) {
    const std::string code = toCode(cell);
    if (code <= previous || code.starts_with(previous)) return false;
    previous = code;
    if (cell.level == 1) continue;
    const Int3 split = stepOf(cell.level - 1) / stepOf(cell.level);
    const auto siblings = static_cast<size_t>(split.x * split.y * (cell.hasHeight ? split.z : 1));
    if (++childrenSeen[code.substr(0, codeLength(cell.level - 1, cell.hasHeight))] == siblings) return false;
  }
  return true;
}

/// Adds parts of `cell` down to `level`: often whole families, and now and then a cell twice or inside another.
void addParts(Random& random, const Cell& cell, int level, double density, Cells& out) {
  if (cell.level == level || random.chance(0.2)) {
    if (random.chance(density)) out.push_back(cell);
    if (random.chance(0.01)) out.push_back(cell);
    if (cell.level == level || random.chance(0.7)) return;
  }
  if (random.chance(0.3)) density = random.among({0.0, 0.5, 1.0});
  for (const Cell& child : childrenOf(cell)) addParts(random, child, level, density, out);
}

Cells randomSet(Random& random, const Cells& roots, int level) {
  Cells cells;
  for (const Cell& root : roots) addParts(random, root, level, random.among({0.1, 0.9, 1.0}), cells);
  for (size_t i = 1; i < cells.size(); ++i) std::swap(cells[i], cells[random.integer(0, static_cast<Int>(i))]);
  return cells;
}

void checkAgainstBruteForce(const Cells& a, const Cells& b, int level) {
  const Space inA = spaceOf(a, level);
  const Space inB = spaceOf(b, level);
  Space either, both, onlyA;
  std::ranges::set_union(inA, inB, std::back_inserter(either));
  std::ranges::set_intersection(inA, inB, std::back_inserter(both));
  std::ranges::set_difference(inA, inB, std::back_inserter(onlyA));

  const auto check = [level](const Cells& result, const Space& expected) {
    CHECK(spaceOf(result, level) == expected);
    CHECK(isCompact(result));
  };
  check(unionOf(a, b), either);
  check(intersectionOf(a, b), both);
  check(differenceOf(a, b), onlyA);

  const Cells fine = uncompact(a, level);
  CHECK(fine.size() == inA.size());
  CHECK(spaceOf(fine, level) == inA);
  CHECK(std::ranges::is_sorted(fine, {}, toCode));
  CHECK(compact(fine) == compact(a));
}

/// A cell that touches the equator or 88°, 0° or 180°, and the ellipsoid.
Cell cornerCell(Random& random, int level, bool hasHeight) {
  const Position corner{random.among({-180.0, -1e-9, 0.0, 180.0}), random.among({-88 + 1e-9, -1e-9, 0.0, 88 - 1e-9}),
                        random.among({-1e-9, 0.0})};
  return cellAt(corner, level, hasHeight);
}

}  // namespace

TEST_CASE("sets agree with brute force across each level") {
  Random random(1);
  for (int level = 2; level <= kFinestLevel; ++level) {
    for (const bool hasHeight : {false, false, false, true}) {
      CAPTURE(level);
      CAPTURE(hasHeight);
      const Cells roots = {cornerCell(random, level - 1, hasHeight)};
      const Cells a = randomSet(random, roots, level);
      checkAgainstBruteForce(a, randomSet(random, roots, level), level);
    }
  }
}

TEST_CASE("sets of three levels agree with brute force") {
  Random random(2);
  for (int i = 0; i < 8; ++i) {
    CAPTURE(i);
    const int level = random.among({3, 7});
    const Cells roots = {cornerCell(random, level - 2, false), cornerCell(random, level - 2, false)};
    const Cells a = randomSet(random, roots, level);
    checkAgainstBruteForce(a, randomSet(random, roots, level), level);
  }
}

TEST_CASE("cells from all over the grid come back in the order of their codes") {
  Random random(3);
  for (const bool hasHeight : {false, true}) {
    Cells cells;
    std::set<std::string> codes;
    for (int i = 0; i < 1000; ++i) {
      const Position position{random.real(-180, 180), random.real(-87.9, 87.9),
                              toHeight(random.integer(-kHeightLimit, kHeightLimit - 1))};
      cells.push_back(cellAt(position, static_cast<int>(random.integer(4, 10)), hasHeight));
      codes.insert(toCode(cells.back()));
    }
    CHECK(std::ranges::equal(compact(cells), codes, {}, toCode));
  }
}

TEST_CASE("a hole of level 10 splits a cell of level 1, and filling it merges every level again") {
  const Cells hole = {cellAt({-116.3, -39.9, -100}, 10)};
  const Cells whole = {parentOf(hole[0], 1)};
  const Cells rest = differenceOf(whole, hole);
  CHECK(rest.size() == 767 + 11 + 2249 + 3374 + 7 + 4 * 511);
  CHECK(isCompact(rest));
  CHECK(intersectionOf(rest, hole).empty());
  CHECK(differenceOf(whole, rest) == hole);
  CHECK(unionOf(rest, hole) == whole);
}

TEST_CASE("a cell past 180° is the cell that it wraps to") {
  const Cells past = {{{30, 0, 0}, 1, true}};
  CHECK(compact(past) == Cells{parseCode("N001A00")});
}

TEST_CASE("a set may be empty") {
  const Cells one = {parseCode("N50J")};
  CHECK(compact({}).empty());
  CHECK(uncompact({}, 10).empty());
  CHECK(unionOf({}, one) == one);
  CHECK(intersectionOf(one, {}).empty());
  CHECK(differenceOf(one, {}) == one);
  CHECK(differenceOf({}, one).empty());
}

TEST_CASE("2D and 3D cells do not mix") {
  const Cells flat = {parseCode("N50J")};
  const Cells solid = {parseCode("N050J00")};
  const Cells mixed = {flat[0], solid[0]};
  CHECK(refusalOf([&] { compact(mixed); }) == "mixed-dimensions");
  CHECK(refusalOf([&] { uncompact(mixed, 2); }) == "mixed-dimensions");
  CHECK(refusalOf([&] { unionOf({}, mixed); }) == "mixed-dimensions");
  CHECK(refusalOf([&] { intersectionOf(flat, solid); }) == "mixed-dimensions");
  CHECK(refusalOf([&] { differenceOf(solid, flat); }) == "mixed-dimensions");
}

TEST_CASE("uncompact refuses a finer cell, and a level that does not exist") {
  const Cells cells = {parseCode("N50J47")};
  CHECK(refusalOf([&] { uncompact(cells, 1); }) == "invalid-level");
  CHECK(refusalOf([&] { uncompact(cells, 11); }) == "invalid-level");
}

TEST_CASE("a result that is too large is refused") {
  CHECK(refusalOf([] { uncompact(Cells{parseCode("N050J00")}, 10); }) == "too-large");

  Cells wholes, holes;
  for (Int i = 0; i < 1200; ++i) {
    wholes.push_back({{i % 30, 0, i / 30}, 1, true});
    holes.push_back({wholes.back().box().low, 10, true});
  }
  CHECK(refusalOf([&] { differenceOf(wholes, holes); }) == "too-large");
}

}  // namespace bdg::test
