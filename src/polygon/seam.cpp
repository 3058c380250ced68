#include "polygon/seam.h"

#include "base/error.h"
#include "code/cell.h"
#include "polygon/overlay.h"

namespace bdg {
namespace {

constexpr Int kTurn = kUnitsPerTurn;
constexpr Int kPole = kTurn / 4;

Int shortWay(Int eastward) {
  return std::abs(eastward) <= kTurn / 2 ? eastward : floorMod(eastward + kTurn / 2, kTurn) - kTurn / 2;
}

Steps findWhetherBand(std::span<const Point> ring, bool& isBand) {
  const size_t size = ring.size() - 1;
  bool turnsBack = false;
  bool staysOnSeam = true;
  Int eastward = 0;
  for (size_t i = 0; i < size; ++i) {
    const Point step = ring[i + 1] - ring[i];
    const bool isJump = std::abs(step.x) == kTurn;
    eastward += isJump ? step.x : shortWay(step.x);
    staysOnSeam &= isJump || step.x == 0;
    if (isJump) {
      const Point before = ring[i] - ring[(i + size - 1) % size];
      const Point after = ring[(i + 2) % size] - ring[i + 1];
      turnsBack |= before.x == 0 && after.x == 0 && (before.y > 0) != (after.y > 0);
    }
    co_yield 2;
  }
  isBand = eastward == 0 && (turnsBack || staysOnSeam);
}

/// All but the widest gap between stretches of longitude, each of which starts within ±180°.
Steps findNarrowest(Heap<std::pair<Int, Int>>& stretches, Int farthest, std::pair<Int, Int>& narrowest) {
  Int reached = farthest - kTurn;
  // With a narrower gap, both ends could lie in one level-1 cell, which would then be counted twice.
  Int widestGap = stepOf(1).x * kUnitsPerTick - 1;
  narrowest = {-kTurn / 2, kTurn / 2};
  while (!stretches.empty()) {
    const auto [west, east] = stretches.pop();
    if (west - reached > widestGap) {
      widestGap = west - reached;
      narrowest = {west, reached + kTurn};
    }
    reached = std::max(reached, east);
    co_yield 30;
  }
}

}  // namespace

Point pointAt(double lon, double lat) {
  checkLonLat(lon > 180 && lon <= 360 ? lon - 360 : lon, lat);
  return {toUnits(lon), toUnits(lat)};
}

Int nearestTurn(Int x, Int from) { return from + shortWay(x - from); }

Steps unroll(std::span<const double> lonLat, bool isRing, Rings& into) {
  co_yield into.reserve(lonLat.size() / 2);
  for (size_t i = 0; i < lonLat.size(); i += 2) {
    into.add(pointAt(lonLat[i], lonLat[i + 1]));
    co_yield 4;
  }
  if (isRing) into.add(pointAt(lonLat[0], lonLat[1]));
  if (into.bounds.high.x - into.bounds.low.x <= kTurn / 2) co_return;

  const std::span<Point> points = into.openRing();
  bool isBand = false;
  if (isRing) co_yield findWhetherBand(points, isBand);
  size_t size = 1;
  Int given = points[0].x;
  for (const Point& point : points.subspan(1)) {
    const Int step = point.x - std::exchange(given, point.x);
    // A line that is nothing but such a step has no other reading.
    const bool goesRound = std::abs(step) == kTurn && (isBand || (!isRing && points.size() == 2));
    const Point next(points[size - 1].x + (goesRound ? step : shortWay(step)), point.y);
    if (std::abs(next.x - points[0].x) > 2 * kTurn) {
      fail("invalid-geometry", Unsaid{"problem", "round-the-earth"},
           "A ring or line winds round the Earth more than twice.");
    }
    if (next != points[size - 1]) points[size++] = next;
    co_yield 2;
  }
  into.points.resize(into.points.size() - points.size() + size);
}

Steps closeRing(Rings& rings, int pole) {
  const Int turns = rings.points.back().x - rings.openRing().front().x;
  if (turns == 0) co_return;
  Rings given;
  co_yield given.addRing(rings.openRing(), 0);
  rings.points.resize(rings.points.size() - given.points.size());
  co_yield rings.reserve(given.points.size());

  // From its vertex nearest the pole, the way there crosses nothing.
  const bool isNorth = pole == 0 ? given.bounds.low.y + given.bounds.high.y >= 0 : pole > 0;
  size_t start = 0;
  for (; given.points[start].y != (isNorth ? given.bounds.high.y : given.bounds.low.y); ++start) co_yield 1;
  const size_t size = given.points.size() - 1;
  for (size_t i = start; i <= start + size; ++i) {
    rings.add(i < size ? given.points[i] : given.points[i - size] + Point(turns, 0));
    co_yield 2;
  }
  const Point first = given.points[start];
  const Int y = isNorth ? kPole : -kPole;
  for (const Point point : {Point(first.x + turns, y), Point(first.x, y), first}) rings.add(point);
}

Steps gather(Rings& rings, bool& isWorldwide) {
  isWorldwide = false;
  const Rect all = rings.bounds;
  if (all.high.x - all.low.x <= kTurn / 2 && all.low.x >= -kTurn / 2 && all.low.x < kTurn / 2) co_return;

  const Rings given = std::exchange(rings, {});
  Heap<std::pair<Int, Int>> stretches;
  Int farthest = -kTurn;
  Rect bounds;
  for (const Ring& ring : given.rings) {
    co_yield findBounds(given.pointsOf(ring), bounds);
    const Int shift = floorDiv(bounds.low.x + kTurn / 2, kTurn) * kTurn;
    stretches.push({bounds.low.x - shift, bounds.high.x - shift});
    farthest = std::max(farthest, bounds.high.x - shift);
  }
  std::pair<Int, Int> narrowest;
  co_yield findNarrowest(stretches, farthest, narrowest);
  const auto [west, east] = narrowest;
  isWorldwide = east - west == kTurn;

  for (const Ring& ring : given.rings) {
    co_yield findBounds(given.pointsOf(ring), bounds);
    for (Int shift = ceilDiv(west - bounds.high.x, kTurn) * kTurn; bounds.low.x + shift <= east; shift += kTurn) {
      co_yield rings.addRing(given.pointsOf(ring), ring.part, shift);
    }
  }
}

Steps clipToWorld(Rings& region) {
  const Rect world{{-kTurn / 2, -kPole}, {kTurn / 2, kPole}};
  if (world.contains(region.bounds)) co_return;
  const std::array ring{world.low, Point(world.high.x, world.low.y), world.high, Point(world.low.x, world.high.y),
                        world.low};
  co_yield region.addRing(ring, 0);
  co_yield keepWound(region, 2);
}

}  // namespace bdg
