#include <doctest/doctest.h>

#include "geo/geodesic.h"
#include "shapes.h"
#include "volume/blocks.h"

namespace bdg::test {
namespace {

constexpr std::array kModes = {Containment::Overlap, Containment::Center, Containment::Inside};

/// The share of the unit square that a ring covers, by Sutherland and Hodgman's clipping.
double shareCovered(Loop ring) {
  for (int side = 0; side < 4; ++side) {
    const auto depth = [&](const glm::dvec2& p) { return side < 2 ? p[side] : 1 - p[side - 2]; };
    Loop kept;
    for (size_t i = 0; i < ring.size(); ++i) {
      const glm::dvec2 a = ring[i];
      const glm::dvec2 b = ring[(i + 1) % ring.size()];
      if (depth(a) >= 0) kept.push_back(a);
      if (depth(a) * depth(b) < 0) kept.push_back(glm::mix(a, b, depth(a) / (depth(a) - depth(b))));
    }
    ring = kept;
  }
  double twice = 0;
  for (size_t i = 0; i < ring.size(); ++i) {
    const glm::dvec2 next = ring[(i + 1) % ring.size()];
    twice += ring[i].x * next.y - ring[i].y * next.x;
  }
  return std::abs(twice) / 2;
}

bool holdsCentre(const Loop& ring) {
  bool inside = false;
  for (size_t i = 0; i < ring.size(); ++i) {
    const glm::dvec2 a = ring[i] - 0.5;
    const glm::dvec2 b = ring[(i + 1) % ring.size()] - 0.5;
    if ((a.y > 0) != (b.y > 0) && a.x + (b.x - a.x) * a.y / (a.y - b.y) > 0) inside = !inside;
  }
  return inside;
}

/// Whether a column belongs to a polygon, in each of the three modes, judged on its own.
std::array<bool, 3> bruteForce(const Polygon& polygon, const Box& column) {
  const glm::dvec2 low(toDegrees(column.low.x), toDegrees(column.low.y));
  const glm::dvec2 size(toDegrees(column.size().x), toDegrees(column.size().y));
  double share = 0;
  bool centre = false;
  for (size_t i = 0; i < polygon.size(); ++i) {
    Loop ring = polygon[i];
    for (glm::dvec2& p : ring) p = glm::dvec2(std::remainder(p.x - low.x, 360), p.y - low.y) / size;
    share += (i == 0 ? 1 : -1) * shareCovered(ring);
    centre = centre != holdsCentre(ring);
  }
  return {share > 1e-12, centre, share > 1 - 1e-12};
}

Loop inCells(Loop ring, int level) {
  for (glm::dvec2& p : ring) p = p * glm::dvec2(stepOf(level)) / static_cast<double>(kDegree);
  return ring;
}

std::array<Int, 3> columnCounts(const std::vector<Polygon>& parts, int level) {
  const VolumeRef volume = prismOf(parts, 0, toHeight(stepOf(level).z));
  return {countOf(volume, level, kModes[0]), countOf(volume, level, kModes[1]), countOf(volume, level, kModes[2])};
}

}  // namespace

TEST_CASE("the cover equals clipping cell by cell, in every quadrant and across 0° and 180°") {
  for (uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Int3 step = stepOf(static_cast<int>(random.integer(2, 8)));
    const Polygon polygon = starWithHole(random, anyPlace(random), toDegrees(step.x) * random.real(0.3, 7));
    const VolumeRef volume = prismOf({polygon}, 0, toHeight(step.z));
    Box cells = volume->bounds().cells(step);
    cells = {cells.low - Int3(1, 1, 0), cells.high + Int3(1, 1, 0)};
    if (seed % 2 == 1) cells = cells & (cells + Int3(random.integer(-6, 6), random.integer(-6, 6), 0));

    std::array<CellSet, 3> expected;
    forEachCell(cells, [&](const Int3& cell) {
      const std::array<bool, 3> belongs = bruteForce(polygon, Box{cell, cell + Int3(1)} * step);
      for (size_t mode = 0; mode < 3; ++mode) {
        if (belongs[mode]) expected[mode].emplace(cell.x, cell.y, cell.z);
      }
    });
    for (size_t mode = 0; mode < 3; ++mode) CHECK(cellsOf(*volume, {step, cells}, kModes[mode]) == expected[mode]);
  }
}

TEST_CASE("a cell that only touches a zone does not overlap it") {
  CHECK(columnCounts({{rectangle(4.1, 39.9, 4.2, 40)}}, 4) == std::array<Int, 3>{36, 36, 36});
  CHECK(columnCounts({{rectangle(-8.2, -4.1, -8.1, -4)}}, 7) == std::array<Int, 3>{2073600, 2073600, 2073600});
  // The long side passes through the corners of cells.
  CHECK(columnCounts({{inCells({{0, 0}, {4, 0}, {0, 4}}, 5)}}, 5) == std::array<Int, 3>{10, 6, 6});
}

TEST_CASE("a speck and a sliver get their cells") {
  CHECK(columnCounts({{inCells(rectangle(0.1, 0.1, 0.1001, 0.1001), 7)}}, 7) == std::array<Int, 3>{1, 0, 0});
  CHECK(columnCounts({{inCells(rectangle(0.2, 0.1, 49.5, 0.1001), 7)}}, 7) == std::array<Int, 3>{50, 0, 0});
}

TEST_CASE("parts that overlap or abut make their union, with no seam inside") {
  const Polygon west{inCells(rectangle(0, 0, 2.3, 4), 5)};
  CHECK(columnCounts({west, {inCells(rectangle(2.3, 0, 5, 4), 5)}}, 5) == std::array<Int, 3>{20, 20, 20});
  CHECK(columnCounts({west, {inCells(rectangle(1.4, 0, 5, 4), 5)}}, 5) == std::array<Int, 3>{20, 20, 20});
  CHECK(columnCounts({west, {inCells(rectangle(2.3, 0, 5, 2), 5)}}, 5) == std::array<Int, 3>{16, 14, 14});
}

TEST_CASE("a ring that crosses itself covers all that it encloses") {
  const Loop bowTie = inCells({{0, 0}, {4, 4}, {4, 0}, {0, 4}}, 5);
  CHECK(columnCounts({{bowTie}}, 5)[0] == 12);
  const Loop twiceRound = inCells({{0, 0}, {4, 0}, {4, 4}, {1, 4}, {1, 1}, {3, 1}, {3, 3}, {0, 3}}, 5);
  CHECK(columnCounts({{twiceRound}}, 5) == std::array<Int, 3>{15, 15, 15});
  const Loop horseshoe = inCells({{0, 0}, {8, 0}, {8, 2}, {2, 2}, {2, 4}, {5, 4}, {5, 1}, {7, 1}, {7, 6}, {0, 6}}, 5);
  CHECK(columnCounts({{horseshoe}}, 5) == std::array<Int, 3>{44, 44, 44});
  const Loop keyhole =
      inCells({{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}, {0, 0}}, 5);
  CHECK(columnCounts({{keyhole}}, 5)[0] == 32);
}

TEST_CASE("a scribble covers just what a flood from outside cannot reach") {
  constexpr int kSize = 64;
  Random random(31);
  for (int round = 0; round < 200; ++round) {
    // Each line of the grid has one edge at most, so edges never merely touch.
    std::array<std::vector<int>, 2> lines;
    for (std::vector<int>& list : lines) {
      for (int line = 1; line < kSize; ++line) list.insert(list.begin() + random.integer(0, line - 1), line);
    }
    const size_t turns = 3 + round % 20;
    Loop corners;
    for (size_t i = 0; i < turns; ++i) {
      corners.emplace_back(lines[0][i], lines[1][i]);
      corners.emplace_back(lines[0][(i + 1) % turns], lines[1][i]);
    }
    const auto isWalled = [&](glm::dvec2 a, glm::dvec2 b) {
      const glm::dvec2 middle = (a + b) / 2.0 + 0.5;
      for (size_t i = 0; i < corners.size(); ++i) {
        const glm::dvec2 next = corners[(i + 1) % corners.size()];
        if (glm::clamp(middle, glm::min(corners[i], next), glm::max(corners[i], next)) == middle) return true;
      }
      return false;
    };
    std::set<std::pair<int, int>> flooded{{0, 0}};
    for (std::vector<glm::ivec2> front{{0, 0}}; !front.empty();) {
      const glm::ivec2 cell = front.back();
      front.pop_back();
      for (const glm::ivec2 step : {glm::ivec2(1, 0), glm::ivec2(-1, 0), glm::ivec2(0, 1), glm::ivec2(0, -1)}) {
        const glm::ivec2 next = glm::clamp(cell + step, 0, kSize - 1);
        if (!flooded.contains({next.x, next.y}) && !isWalled(cell, next)) {
          flooded.emplace(next.x, next.y);
          front.push_back(next);
        }
      }
    }
    const Int enclosed = Int{kSize} * kSize - std::ssize(flooded);
    CHECK(columnCounts({{inCells(corners, 5)}}, 5) == std::array{enclosed, enclosed, enclosed});
  }
}

TEST_CASE("an edge of more than 180° goes the short way round, and one of 360° goes all the way") {
  CHECK(columnCounts({{rectangle(179, 0, -179, 1)}}, 2)[0] == 8);
  CHECK(columnCounts({{rectangle(-180, 0, 180, 1)}}, 2)[0] == 1440);
}

TEST_CASE("cells end at 88° and at the ceiling, where exact queries go on") {
  const VolumeRef volume = prismOf({{rectangle(0, 87, 1, 89.5)}}, 0, kUnlimited);
  CHECK(countOf(volume, 4) == 60 * 60 * 11);
  CHECK(volume->contains(0.5, 89, 1e6));
  CHECK(volume->contains(1, 89.5, 0));
  CHECK_FALSE(volume->contains(0.5, 89, -0.001));
  CHECK_FALSE(volume->contains(1.000001, 89, std::nullopt));
}

TEST_CASE("a count above 2^53 is refused") {
  CHECK(refusalOf([] { countOf(prismOf({{rectangle(0, 0, 10, 10)}}, 0, 1e4), 10); }) == "too-large");
}

TEST_CASE("the work in a window depends only on the edges near it") {
  Random random(5);
  const auto outline = outlineOf({{star(random, {117, 39}, 0.9999, 1, 100'000)}});
  for (const double lon : {116.0, 117.0, 118.0}) {
    const Point corner(toUnits(lon - 0.0005), toUnits(39));
    const WindowEdges detail = outline->edgesNear({corner, corner + toUnits(0.001)});
    CHECK(detail.edges.size() + detail.shortcuts.size() < 40);
  }
}

TEST_CASE("the part of a flat zone in a box is bounded by its cells there") {
  for (uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const VolumeRef volume = prismOf({starWithHole(random, anyPlace(random), 0.002)}, -20, 130);
    forEachCell(volume->bounds().cells(stepOf(5)), [&](const Int3& cell) {
      const Box box = Box{cell, cell + Int3(1)} * stepOf(5);
      std::optional<Box> expected;
      for (const Span& span : volume->cover(Window::over(box, stepOf(7)), Containment::Overlap)) {
        expected = expected.value_or(span.cells()) | span.cells();
      }
      const std::optional<Part> part = volume->partIn(box);
      CHECK((part ? std::optional(part->bounds.cells(stepOf(7))) : std::nullopt) == expected);
    });
  }
}

TEST_CASE("limits over hills hold the true volume, and little more") {
  const VolumeRef volume = overHills({{rectangle(117, 39, 117.01, 39.01)}}, 120);
  Random random(3);
  for (int i = 0; i < 2000; ++i) {
    const double lon = random.real(117, 117.01);
    const double lat = random.real(39, 39.01);
    const double ground = hills(lon, lat);
    CHECK(volume->contains(lon, lat, ground));
    CHECK(volume->contains(lon, lat, ground + 120));
    CHECK_FALSE(volume->contains(lon, lat, ground - 30));
    CHECK_FALSE(volume->contains(lon, lat, ground + 150));
  }
}

TEST_CASE("blocks hold each cell once, and a volume survives the trip to another module") {
  for (uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const VolumeRef volume = anyVolume(random, anyPlace(random), 0.002);
    ByteWriter out;
    writeVolume(out, *volume);
    writeGround(out, *volume, volume->bounds(), stepOf(7).x);
    ByteReader in(out.bytes());
    const VolumeRef copy = readGround(in, readVolume(in));

    const Containment mode = kModes[seed % 3];
    BlockWalk walk(copy, 7, 4096);
    Int count = 0;
    while (const std::optional<Box> block = walk.next()) {
      for (const Span& span : copy->cover({stepOf(7), *block}, mode)) count += span.count();
    }
    CHECK(count == countOf(volume, 7, mode));
  }
}

TEST_CASE("geodesics agree with Vincenty's line from Flinders Peak to Buninyong") {
  const auto degrees = [](double d, double m, double s) { return d + m / 60 + s / 3600; };
  const Position end =
      Geodesic(degrees(144, 25, 29.5244), -degrees(37, 57, 3.7203), degrees(306, 52, 5.37)).at(54'972.271);
  CHECK(std::abs(end.lon - degrees(143, 55, 35.3839)) < 2e-8);
  CHECK(std::abs(end.lat + degrees(37, 39, 10.1561)) < 2e-8);
}

TEST_CASE("a circle is never too small, and hardly too large") {
  Random random(9);
  for (const double radius : {0.5, 500.0, 30e3, 100e3}) {
    for (const glm::dvec2 centre : {glm::dvec2(116.4, 39.9), glm::dvec2(-180, -75), glm::dvec2(0, 0)}) {
      const Prism circle(std::make_shared<Outline>(circleAround(centre.x, centre.y, radius)), Limits({0, 1}), 1);
      for (int i = 0; i < 200; ++i) {
        const Geodesic spoke(centre.x, centre.y, random.real(0, 360));
        CHECK(circle.contains(spoke.at(radius).lon, spoke.at(radius).lat, 0));
        CHECK_FALSE(circle.contains(spoke.at(radius + 0.07).lon, spoke.at(radius + 0.07).lat, 0));
      }
    }
  }
}

}  // namespace bdg::test
