#include "cover/rings.h"

#include "base/error.h"
#include "base/sort.h"
#include "code/cell.h"

namespace bdg {
namespace {

constexpr Int kTurn = kFullTurn * kUnitsPerTick;

struct Loop {
  std::vector<Point> points;
  Rect bounds;
  uint32_t part = 0;
  bool isHole = false;
};

Point toPoint(double lon, double lat) {
  checkLonLat(lon > 180 && lon <= 360 ? lon - 360 : lon, lat);
  return {toUnits(lon), toUnits(lat)};
}

Int shortWay(Int eastward) {
  if (std::abs(eastward) <= kTurn / 2 || std::abs(eastward) == kTurn) return eastward;
  return floorMod(eastward + kTurn / 2, kTurn) - kTurn / 2;
}

/// A closed loop without repeated points, along which x never jumps.
Loop unrollLoop(std::span<const double> lonLat) {
  const size_t size = lonLat.size() / 2;
  if (size < 3) fail("invalid-geometry", "A ring has ", size, " positions, and needs at least 3.");
  Point given = toPoint(lonLat[0], lonLat[1]);
  Loop loop{.points = {given}, .bounds = {given, given}};
  loop.points.reserve(size + 1);
  const auto add = [&](const Point& point) {
    if (point == loop.points.back()) return;
    loop.points.push_back(point);
    loop.bounds = loop.bounds | Rect{point, point};
  };
  for (size_t i = 1; i <= size; ++i) {
    const Point next = toPoint(lonLat[2 * (i % size)], lonLat[2 * (i % size) + 1]);
    add({loop.points.back().x + shortWay(next.x - given.x), next.y});
    given = next;
    if (loop.bounds.high.x - loop.bounds.low.x > 2 * kTurn) {
      fail("invalid-geometry", "A ring winds round the Earth more than twice, by its position ", i, ".");
    }
  }

  const Point start = loop.points.front();
  if (const Int end = loop.points.back().x; end != start.x) {
    const Int pole = loop.bounds.low.y + loop.bounds.high.y < 0 ? -kTurn / 4 : kTurn / 4;
    for (const Point point : {Point(end, pole), Point(start.x, pole), start}) add(point);
  }
  return loop;
}

bool hasArea(const Loop& loop) {
  const std::vector<Point>& points = loop.points;
  return points.size() > 3 &&
         std::ranges::any_of(points, [&](const Point& point) { return sideOf(points[0], points[1], point) != 0; });
}

/// The narrowest stretch of longitude that holds every outer ring: all but the widest gap between them.
Rect narrowestBounds(const std::vector<Loop>& loops) {
  std::vector<Rect> arcs;
  for (const Loop& loop : loops) {
    if (loop.isHole) continue;
    const Point shift(floorDiv(loop.bounds.low.x + kTurn / 2, kTurn) * kTurn, 0);
    arcs.push_back({loop.bounds.low - shift, loop.bounds.high - shift});
  }
  if (arcs.empty()) fail("invalid-geometry", "The polygon has no area: its positions all lie on one line.");
  sortBy(arcs, [](const Rect& arc) { return arc.low.x; });

  Rect bounds = arcs.front();
  for (const Rect& arc : arcs) bounds = bounds | arc;
  Int reached = bounds.high.x - kTurn;
  Int widestGap = 0;
  for (const Rect& arc : arcs) {
    if (arc.low.x - reached > widestGap) {
      widestGap = arc.low.x - reached;
      bounds.low.x = arc.low.x;
      bounds.high.x = reached + kTurn;
    }
    reached = std::max(reached, arc.high.x);
  }
  // With a narrower gap, both ends could lie in one level-1 cell, which would then be counted twice.
  if (widestGap < stepOf(1).x * kUnitsPerTick) {
    bounds.low.x = -kTurn / 2;
    bounds.high.x = kTurn / 2;
  }
  return bounds;
}

}  // namespace

Rings unrollRings(const PolygonInput& input) {
  if (input.lonLat.size() / 2 > kMostVertices) {
    fail("too-large", "The polygon has ", input.lonLat.size() / 2, " vertices. The limit is ", kMostVertices, ".");
  }
  if (input.ringSizes.empty()) fail("invalid-geometry", "The polygon has no rings.");

  std::vector<Loop> loops;
  std::span<const double> rest = input.lonLat;
  auto ringSize = input.ringSizes.begin();
  for (uint32_t part = 0; part < input.partSizes.size(); ++part) {
    bool partHasArea = true;
    for (uint32_t ring = 0; ring < input.partSizes[part]; ++ring) {
      const size_t numbers = 2 * size_t{*ringSize++};
      Loop loop = unrollLoop(rest.first(numbers));
      rest = rest.subspan(numbers);
      loop.part = part;
      loop.isHole = ring > 0;
      if (ring == 0) partHasArea = hasArea(loop);
      if (partHasArea && hasArea(loop)) loops.push_back(std::move(loop));
    }
  }

  Rings result;
  result.bounds = narrowestBounds(loops);
  result.points.reserve(input.lonLat.size() / 2 + loops.size());
  for (const Loop& loop : loops) {
    // One copy for each turn of the Earth at which it reaches into the bounds: nearly always just one.
    const Int firstTurn = floorDiv(result.bounds.low.x - loop.bounds.high.x, kTurn) + 1;
    for (Int shift = firstTurn * kTurn; loop.bounds.low.x + shift < result.bounds.high.x; shift += kTurn) {
      const auto first = static_cast<uint32_t>(result.points.size());
      for (const Point& point : loop.points) result.points.emplace_back(point.x + shift, point.y);
      result.rings.push_back({first, static_cast<uint32_t>(result.points.size() - 1), loop.part, loop.isHole});
    }
  }
  return result;
}

}  // namespace bdg
