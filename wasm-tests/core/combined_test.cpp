#include <doctest/doctest.h>

#include "query/window_walk.h"
#include "shapes.h"
#include "tasks/volume_message.h"
#include "volume/combination.h"
#include "volume/span_set.h"

namespace bdg::test {
namespace {

void insertAll(CellSet& set, const Box& cells) {
  forEachCell(cells, [&](const Int3& cell) { set.emplace(cell.x, cell.y, cell.z); });
}

CellSet combined(std::array<CellSet, 3> sets, bool isRestricted) {
  std::erase_if(sets[0],
                [&](const auto& cell) { return (isRestricted && !sets[1].contains(cell)) || sets[2].contains(cell); });
  return sets[0];
}

TEST_CASE("a set of spans has the cells that set operations give, each span as tall as it can be") {
  Random random(91);
  for (int round = 0; round < 60; ++round) {
    // The tall ones are swept, and the crowded low ones painted.
    const Box window{{-7, -2, -30}, {9, 3, random.among({-20, 34, 35})}};
    const bool isRestricted = random.chance(0.5);
    SpanSet set(window, isRestricted);
    std::array<CellSet, 3> sets;
    for (Int i = random.integer(1, 25); i > 0; --i) {
      const Int3 low(random.integer(-9, 8), random.integer(-3, 2), random.integer(-40, 20));
      const Box box{low, low + Int3(random.integer(0, 9), random.integer(1, 3), random.integer(1, 70))};
      const auto operand = static_cast<size_t>(random.integer(0, isRestricted ? 2 : 1) * (isRestricted ? 1 : 2));
      set.add(box, kOperands[operand]);
      insertAll(sets[operand], box & window);
    }
    const CellSet expected = combined(sets, isRestricted);
    CellSet found;
    size_t count = 0;
    for (const Span& span : set.spans()) {
      insertAll(found, span.cells());
      count += span.count();
      REQUIRE(!expected.contains({span.x0, span.y, span.z1}));
    }
    REQUIRE((found == expected && count == expected.size()));
  }
}

/// A district that is included, less many small buildings.
struct District {
  District(Random& random, glm::dvec2 place, uint32_t buildings)
      : centre(place), combination({1, 0, buildings}, false) {
    members.push_back(prismOf({{star(random, centre, 0.001, 0.002, 9)}}, 0, 40));
    while (members.size() <= buildings) members.push_back(anyBuilding(random));
    for (uint32_t i = 0; i < members.size(); ++i) combination.set(i, {members[i]});
    combination.finish();
  }

  VolumeRef anyBuilding(Random& random) const {
    const glm::dvec2 place = centre + glm::dvec2(random.real(-0.002, 0.002), random.real(-0.002, 0.002));
    const glm::dvec2 corner = glm::round(place * 14'400.0) / 14'400.0;
    const Polygon onLines{rectangle(corner.x, corner.y, corner.x + 1 / 7200.0, corner.y + 1e-4)};
    return prismOf({random.chance(0.1) ? onLines : starWithHole(random, place, random.real(2e-5, 2e-4))}, 0,
                   random.real(5, 60));
  }

  /// On a lattice of the grid, where a turn of the Earth is a whole number of cells.
  [[nodiscard]] CellSet cellsIn(const Window& window, Containment own, Containment excluded) const {
    std::array<CellSet, 3> sets;
    for (size_t i = 0; i < members.size(); ++i) {
      for (const Int turn : {-kFullTurn, Int{0}, kFullTurn}) {
        const Int3 shift(turn / window.step.x, 0, 0);
        if (!members[i]) continue;
        for (const Span& span : members[i]->cover({window.step, window.cells + shift}, i == 0 ? own : excluded)) {
          insertAll(sets[i == 0 ? 0 : 2], span.cells() + -shift);
        }
      }
    }
    return combined(sets, false);
  }

  glm::dvec2 centre;
  std::vector<VolumeRef> members;
  Combination combination;
};

TEST_CASE("a combination of many members covers as they do one by one, as they change, and in another module") {
  Random random(92);
  for (const glm::dvec2 centre : {glm::dvec2(180, 39), glm::dvec2(0, 0), glm::dvec2(-58.4, -34.6)}) {
    District district(random, centre, 150);
    const VolumeRef first = district.combination.nextVolume();
    const Window window = Window::over(first->bounds(), stepOf(7));
    const CellSet atFirst = district.cellsIn(window, Containment::Inside, Containment::Overlap);
    CHECK(district.combination.nextVolume() == nullptr);
    for (const int changes : {1, 5, 140}) {
      for (int i = 0; i < changes; ++i) {
        const auto index = static_cast<uint32_t>(random.integer(1, 150));
        district.members[index] = i % 5 == 4 ? nullptr : district.anyBuilding(random);
        district.combination.set(index, {district.members[index]});
      }
      ByteWriter bytes;
      writeVolume(bytes, *district.combination.nextVolume());
      ByteReader reader(bytes.bytes());
      const VolumeRef copy = readVolume(reader);
      REQUIRE(cellsOf(*copy, window, Containment::Inside) ==
              district.cellsIn(window, Containment::Inside, Containment::Overlap));
      const CellSet cells = cellsOf(*copy, window);
      REQUIRE(cells == district.cellsIn(window, Containment::Overlap, Containment::Inside));

      // A shell's lattice, whose lines are elsewhere at the next turn.
      const Int3 coarse(512 * 7, 512 * 7, 512);
      const CellSet standIns = cellsOf(*copy, Window::over(first->bounds(), coarse));
      for (const auto& [x, y, z] : cells) {
        REQUIRE(standIns.contains({floorDiv(x, 7), floorDiv(y, 7), z}));
        if ((x + y + z) % 16 == 0) REQUIRE(cellsPartIn(*copy, Cell{{x, y, z}, 7}.box(), window.step));
      }
    }
    CHECK(cellsOf(*first, window, Containment::Inside) == atFirst);
  }
}

TEST_CASE("a walk gives every cell once, in windows of bounded size") {
  Random random(93);
  District district(random, {117, 39}, 400);
  const Loop comb = star(random, {117, 39}, 0.001, 0.01, 4000);
  for (const VolumeRef& volume : {district.combination.nextVolume(), prismOf({{comb}}, 0, 5)}) {
    const Window whole = Window::over(volume->bounds(), stepOf(asCombined(*volume) ? 9 : 8));
    Int count = 0;
    for (WindowWalk walk(*volume, whole.step); !walk.isDone();) {
      const std::optional<Window> window = walk.next();
      const Spans spans = window ? volume->cover(*window, Containment::Center) : Spans();
      REQUIRE(spans.size() < 25'000);
      for (const Span& span : spans) count += span.count();
    }
    const Spans atOnce = volume->cover(whole, Containment::Center);
    for (const Span& span : atOnce) count -= span.count();
    CHECK(atOnce.size() > 40'000);
    CHECK(count == 0);
  }
}

}  // namespace
}  // namespace bdg::test
