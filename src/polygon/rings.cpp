#include "polygon/rings.h"

#include <numeric>
#include <utility>

#include "base/error.h"
#include "base/sort.h"
#include "code/cell.h"

namespace bdg {
namespace {

constexpr Int kTurn = kFullTurn * kUnitsPerTick;

Point toPoint(double lon, double lat) {
  checkLonLat(lon > 180 && lon <= 360 ? lon - 360 : lon, lat);
  return {toUnits(lon), toUnits(lat)};
}

Int shortWay(Int eastward) {
  if (std::abs(eastward) <= kTurn / 2 || std::abs(eastward) == kTurn) return eastward;
  return floorMod(eastward + kTurn / 2, kTurn) - kTurn / 2;
}

}  // namespace

void RingsBuilder::Loop::append(const Point& point) {
  if (point == points.back()) return;
  points.push_back(point);
  bounds = bounds | Rect{point, point};
}

/// If it has circled the Earth, by way of the nearer pole.
void RingsBuilder::Loop::close() {
  const Point start = points.front();
  const Int end = points.back().x;
  if (end == start.x) return;
  const Int pole = bounds.low.y + bounds.high.y < 0 ? -kTurn / 4 : kTurn / 4;
  for (const Point point : {Point(end, pole), Point(start.x, pole), start}) append(point);
}

bool RingsBuilder::Loop::hasArea() const {
  return points.size() > 3 &&
         std::ranges::any_of(points, [&](const Point& point) { return sideOf(points[0], points[1], point) != 0; });
}

RingsBuilder::RingsBuilder(std::span<const uint32_t> ringSizes, std::span<const uint32_t> partSizes) {
  if (ringSizes.empty()) fail("invalid-geometry", "The polygon has no rings.");
  const Int vertices = std::accumulate(ringSizes.begin(), ringSizes.end(), Int{0});
  if (vertices > kMostVertices) {
    fail("too-large", "The polygon has ", vertices, " vertices. The limit is ", kMostVertices, ".");
  }
  loops_.reserve(ringSizes.size());
  for (uint32_t part = 0; part < partSizes.size(); ++part) {
    for (uint32_t ring = 0; ring < partSizes[part]; ++ring) {
      const uint32_t size = ringSizes[loops_.size()];
      if (size < 3) fail("invalid-geometry", "A ring has ", size, " positions, and needs at least 3.");
      loops_.push_back({.size = size, .part = part, .isHole = ring > 0});
    }
  }
}

void RingsBuilder::extend(Loop& loop, const Point& next) {
  loop.append({loop.points.back().x + shortWay(next.x - given_.x), next.y});
  if (loop.bounds.high.x - loop.bounds.low.x > 2 * kTurn) {
    fail("invalid-geometry", "A ring winds round the Earth more than twice, by its position ", added_, ".");
  }
}

void RingsBuilder::add(std::span<const double> lonLat) {
  for (size_t i = 0; i < lonLat.size(); i += 2) {
    const Point next = toPoint(lonLat[i], lonLat[i + 1]);
    Loop& loop = loops_.at(closed_);
    if (added_ == 0) {
      loop.points.reserve(loop.size + 1);
      loop.points.push_back(next);
      loop.bounds = {next, next};
    } else {
      extend(loop, next);
    }
    given_ = next;
    if (++added_ < loop.size) continue;
    extend(loop, loop.points.front());
    loop.close();
    ++closed_;
    added_ = 0;
  }
}

/// An outer ring takes its holes with it.
void RingsBuilder::dropFlatLoops() {
  bool partHasArea = true;
  for (Loop& loop : loops_) {
    if (!loop.isHole) partHasArea = loop.hasArea();
    if (!partHasArea || !loop.hasArea()) loop.points.clear();
  }
  std::erase_if(loops_, [](const Loop& loop) { return loop.points.empty(); });
}

/// The narrowest stretch of longitude that holds every outer ring: all but the widest gap between them.
Rect RingsBuilder::narrowestBounds() const {
  std::vector<Rect> arcs;
  for (const Loop& loop : loops_) {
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

Rings RingsBuilder::finish() {
  dropFlatLoops();
  Rings result;
  result.bounds = narrowestBounds();
  size_t points = 0;
  for (const Loop& loop : loops_) points += loop.points.size();
  result.points.reserve(points);
  for (const Loop& loop : std::exchange(loops_, {})) {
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
