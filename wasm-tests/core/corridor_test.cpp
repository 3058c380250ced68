#include "flight/corridor.h"

#include <doctest/doctest.h>

#include "geo/geodesic.h"
#include "scene.h"

namespace bdg::test {
namespace {

/// A route that climbs, turns, crosses itself and has a vertical leg, and points a few centimetres apart along it.
struct Flight {
  explicit Flight(Random& random) : margins{random.real(1, 14), random.real(1, 12)} {
    const glm::dvec2 centre = anyPlace(random);
    std::vector<double> positions;
    Position last;
    for (int i = 0; i < 5; ++i) {
      Position next = i == 3 ? last : Geodesic(centre.x, centre.y, random.real(0, 360)).at(random.real(0, 30));
      next.height = i == 1 ? last.height : random.real(-30, 30);
      positions.insert(positions.end(), {next.lon, next.lat, next.height});
      const Bearing way = *bearingBetween(i == 0 ? next : last, next);
      for (int k = 0; i > 0 && k <= 300; ++k) {
        const Position point = Geodesic(last.lon, last.lat, way.azimuth).at(way.distance * k / 300);
        points.emplace_back(toEarthFixed(point), std::lerp(last.height, next.height, k / 300.0));
      }
      last = next;
    }
    corridor =
        std::make_shared<Corridor>(IndexedRoute(Route::along({positions, {}, margins}, random.among({9.0, 1e9}))));
  }

  /// Metres to the nearest of the aircraft's cylinders. It is negative inside, and up to 0.1 too great.
  [[nodiscard]] double gapTo(const Position& position) const {
    const Vec3 foot = toEarthFixed({position.lon, position.lat, 0});
    double least = kUnlimited;
    for (const auto& [place, height] : points) {
      const double vertical = std::abs(height - position.height) - margins.vertical;
      if (vertical < least)
        least = std::min(least, std::max(vertical, glm::distance(foot, place) - margins.horizontal));
    }
    return least;
  }

  Margins margins;
  std::vector<std::pair<Vec3, double>> points;
  VolumeRef corridor;
};

Int3 anyTickIn(Random& random, const Box& box) {
  return {random.integer(box.low.x, box.high.x - 1), random.integer(box.low.y, box.high.y - 1),
          random.integer(box.low.z, box.high.z - 1)};
}

bool has(const Volume& volume, const Int3& step, const Int3& tick, Containment containment) {
  return !volume.cover(Window::over({tick, tick + Int{1}}, step), containment).empty();
}

TEST_CASE("a corridor has the points and the cells that sampling its flight gives") {
  Random random(71);
  int inside = 0;
  for (int round = 0; round < 12; ++round) {
    const Flight flight(random);
    const Volume& corridor = *flight.corridor;
    const Int3 step(64);
    for (int i = 0; i < 60; ++i) {
      const Int3 centre = floorDiv(anyTickIn(random, corridor.bounds()), step) * step + Int{32};
      const Position position = toPosition(centre);
      const double gap = flight.gapTo(position);
      if (gap > -0.01 && gap < 0.12) continue;
      inside += static_cast<int>(gap < 0);
      REQUIRE(corridor.contains(std::remainder(position.lon, 360), position.lat, position.height) == (gap < 0));
      REQUIRE(has(corridor, step, centre, Containment::Center) == (gap < 0));
      REQUIRE(has(corridor, Int3(1), centre, Containment::Overlap) == (gap < 0));
      if (gap < -0.7 || gap > 0.8) REQUIRE(has(corridor, step, centre, Containment::Overlap) == (gap < 0));
      if (gap < -1.5 || gap > 0) REQUIRE(has(corridor, step, centre, Containment::Inside) == (gap < 0));
      if (has(corridor, step, centre, Containment::Inside)) {
        REQUIRE(flight.gapTo(toPosition(anyTickIn(random, {centre - Int{32}, centre + Int{32}}))) < 0.1);
      }
    }
  }
  CHECK(inside > 80);
}

TEST_CASE("a corridor's covers agree across lattices, windows, parts and workers") {
  Random random(72);
  for (int round = 0; round < 12; ++round) {
    const VolumeRef corridor = Flight(random).corridor;
    const Int3 step(random.integer(200, 400), random.integer(200, 400), random.integer(200, 400));
    const Window whole = Window::over(corridor->bounds(), step);
    const CellSet cells = cellsOf(*corridor, whole);
    Int count = 0;
    for (const Span& span : corridor->cover(whole, Containment::Overlap)) count += span.count();
    REQUIRE(count == std::ssize(cells));

    CellSet parents;
    for (const auto& [x, y, z] : cells) parents.emplace(floorDiv(x, 3), floorDiv(y, 2), floorDiv(z, 4));
    REQUIRE(parents == cellsOf(*corridor, Window::over(corridor->bounds(), step * Int3(3, 2, 4))));

    ByteWriter bytes;
    writeVolume(bytes, *corridor);
    ByteReader reader(bytes.bytes());
    REQUIRE(cellsOf(*readVolume(reader), whole) == cells);

    for (int i = 0; i < 20; ++i) {
      const Int3 corner = anyTickIn(random, whole.cells);
      const Window window{step, {corner, corner + Int3(random.integer(1, 5))}};
      CellSet expected;
      std::optional<Box> bounds;
      forEachCell(window.cells, [&](const Int3& cell) {
        if (!cells.contains({cell.x, cell.y, cell.z})) return;
        expected.emplace(cell.x, cell.y, cell.z);
        bounds = bounds.value_or(Box{cell, cell}) | Box{cell, cell + Int{1}};
      });
      REQUIRE(cellsOf(*corridor, window) == expected);
      if (bounds) REQUIRE(corridor->partIn(window.cells * step).value().bounds.cells(step).contains(*bounds));
    }
  }
}

TEST_CASE("a corridor that passes one place at two heights is drawn with a gap between them") {
  const std::array positions{117.0, 39.0, 20.0, 117.002, 39.001, 20.0, 117.002, 39.0, 90.0, 117.0, 39.001, 90.0};
  const VolumeRef corridor = std::make_shared<Corridor>(IndexedRoute(Route::along({positions, {}, {8, 8}}, 1e9)));
  const Box column{{117'001 * kDegree / 1000, 390'005 * kDegree / 10'000, 0}, {}};
  CHECK(corridor->cover(Window::over({column.low, column.low + Int3(1, 1, 20'000)}, stepOf(7)), Containment::Overlap)
            .size() == 2);

  Scene scene({corridor}, allAt(7, TileKind::Boxes));
  REQUIRE(scene.settle(lookAt({117.001, 39.0005, 900}, {117.001, 39.0005, 0})));
  CHECK(scene.view.stats().activeCells[0] == countOf(corridor, 7));
}

}  // namespace
}  // namespace bdg::test
