#include "code/hierarchy.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "code/text_code.h"
#include "support.h"

namespace bdg::test {
namespace {

/// An index beside a face of a random level, where digits carry. The origin and the ends, ±`limit`, come up often.
Int indexAtCarry(Random& random, int level, int axis) {
  const Int limit = stepOf(0)[axis] / stepOf(level)[axis];
  const Int period = stepOf(static_cast<int>(random.integer(0, level)))[axis] / stepOf(level)[axis];
  const Int face = period * random.integer(-limit / period, limit / period);
  return std::clamp(face - random.integer(0, 1), -limit, limit - 1);
}

Cell cellAtCarry(Random& random, int level) {
  const bool hasHeight = random.chance(0.5);
  return {
      {indexAtCarry(random, level, 0), indexAtCarry(random, level, 1), hasHeight ? indexAtCarry(random, level, 2) : 0},
      level,
      hasHeight};
}

std::vector<std::string> toCodes(const std::vector<Cell>& cells) {
  std::vector<std::string> codes(cells.size());
  std::ranges::transform(cells, codes.begin(), toCode);
  return codes;
}

/// The neighbours as a user would find them: by encoding the points one cell away from the centre.
std::multiset<std::string> neighborsByEncoding(const Cell& cell, bool diagonal) {
  std::multiset<std::string> codes;
  for (int i = 0; i < (cell.hasHeight ? 27 : 9); ++i) {
    const Int3 move(i % 3 - 1, i / 3 % 3 - 1, cell.hasHeight ? i / 9 - 1 : 0);
    const Int axesMoved = move.x * move.x + move.y * move.y + move.z * move.z;
    if (axesMoved == 0 || (axesMoved > 1 && !diagonal)) continue;
    const Box box = cell.box() + move * stepOf(cell.level);
    const Position low = toPosition(box.low);
    const Position high = toPosition(box.high);
    const Position centre{std::remainder((low.lon + high.lon) / 2, 360), (low.lat + high.lat) / 2,
                          (low.height + high.height) / 2};
    if (std::abs(centre.lat) > 88 || box.low.z < -kHeightLimit || box.high.z > kHeightLimit) continue;
    codes.insert(toCode(cellAt(centre, cell.level, cell.hasHeight)));
  }
  return codes;
}

}  // namespace

TEST_CASE("a parent's code is a prefix of the cell's") {
  Random random(1);
  for (int i = 0; i < 1000; ++i) {
    const Cell cell = cellAtCarry(random, 1 + i % kFinestLevel);
    const std::string code = toCode(cell);
    for (int level = 1; level <= cell.level; ++level) {
      CHECK(parentOf(cell, level) == parseCode(code.substr(0, codeLength(level, cell.hasHeight))));
    }
  }
}

TEST_CASE("children are all the codes one level longer, in order") {
  constexpr std::array<size_t, 9> kColumns = {96, 6, 150, 225, 4, 64, 64, 64, 64};
  constexpr std::array<size_t, 9> kLayers = {8, 2, 15, 15, 2, 8, 8, 8, 8};
  Random random(2);
  for (size_t i = 0; i < 90; ++i) {
    const Cell cell = cellAtCarry(random, 1 + static_cast<int>(i % 9));
    const std::string code = toCode(cell);
    CAPTURE(code);
    const auto children = toCodes(childrenOf(cell));
    CHECK(children.size() == kColumns[i % 9] * (cell.hasHeight ? kLayers[i % 9] : 1));
    CHECK(std::ranges::adjacent_find(children, std::greater_equal()) == children.end());
    CHECK(std::ranges::all_of(children, [&](const std::string& child) {
      return child.starts_with(code) && child.size() == codeLength(cell.level + 1, cell.hasHeight);
    }));
  }
}

TEST_CASE("neighbours are right at every carry") {
  Random random(3);
  for (int i = 0; i < 1500; ++i) {
    const Cell cell = cellAtCarry(random, 1 + i % kFinestLevel);
    const bool diagonal = random.chance(0.5);
    CAPTURE(toCode(cell));
    const auto codes = toCodes(neighborsOf(cell, diagonal));
    CHECK(std::multiset(codes.begin(), codes.end()) == neighborsByEncoding(cell, diagonal));
  }
}

TEST_CASE("neighbours cross the equator, 0°, 180° and the ellipsoid, and stop at the grid's ends") {
  using Codes = std::vector<std::string>;
  CHECK(toCodes(neighborsOf(parseCode("N031A00"), false)) ==
        Codes{"N131A00", "S031A00", "N030A00", "N032A00", "N031B00", "N031A01"});
  CHECK(toCodes(neighborsOf(parseCode("N60V"), true)) == Codes{"N59U", "N60U", "N01U", "N59V", "N01V"});
  CHECK(neighborsOf(parseCode("N60V"), false).back() == parseCode("N01V"));
  CHECK(toCodes(neighborsOf(parseCode("S101V63"), false)) == Codes{"S160V63", "S102V63", "S101U63", "S101V62"});
}

TEST_CASE("the hierarchy ends at levels 1 and 10") {
  CHECK(refusalOf([] { parentOf(parseCode("N50J"), 0); }) == "invalid-level");
  CHECK(refusalOf([] { parentOf(parseCode("N50J47"), 3); }) == "invalid-level");
  CHECK(refusalOf([] { childrenOf(cellAt({1, 2, 3}, 10)); }) == "invalid-level");
}

}  // namespace bdg::test
