#include "polygon/overlay.h"

#include <numeric>

#include "base/error.h"

namespace bdg {
namespace {

/// Rounding takes a crossing off its edge, which would then no longer run exactly through the corners of cells or along
/// other edges. An edge that could do either has whole points a few units apart: this is the next, if not the crossing.
Point rejoined(const Point& crossing, const Point& otherEnd, const Point& behind, const Point& ahead) {
  constexpr double kLongestStep = 1000;
  if (crossing == behind || sideOf(behind, ahead, crossing) == 0) return crossing;
  const Point run = ahead - behind;
  const Point step = run / std::gcd(run.x, run.y);
  const double length = glm::length(glm::dvec2(step));
  const double steps = glm::length(glm::dvec2(ahead - crossing)) / length;
  const bool hasRoom = steps > 4 && glm::length(glm::dvec2(otherEnd - crossing)) > 8 * length;
  return length <= kLongestStep && hasRoom ? ahead - step * (static_cast<Int>(steps) - 1) : crossing;
}

/// Where three edges cross in nearly one place, rounding can leave a ring of a few units.
bool isSpeck(std::span<const Point> ring) {
  constexpr size_t kMostPoints = 8;
  constexpr Int kMostUnits = 16;
  if (ring.size() > kMostPoints) return false;
  return ring.size() <= 3 || Rect{ring[0], ring[0]}.grown(kMostUnits).contains(boundsOf(ring));
}

}  // namespace

Steps Overlay::weld() {
  Rings welded;
  Heap<Arrangement::Junction>& junctions = arrangement.junctions;
  for (const Ring& ring : rings.rings) {
    for (uint32_t i = ring.first; i <= ring.last;) {
      if (welded.isFull()) co_yield welded.reserve();
      welded.add(!junctions.empty() && junctions.top().edge < i ? junctions.pop().vertex : rings.points[i++]);
      co_yield 5;
    }
    welded.endRing(ring.part);
  }
  rings = std::move(welded);
  arrangement = {};
}

Steps Overlay::build(std::optional<size_t> patience) {
  const size_t moreArcs = 2 * std::min(patience.value_or(kMostMeetings), kMostMeetings);
  co_yield arrange(rings, rings.points.size() + moreArcs, arrangement);
  if (arrangement.isComplete && arrangement.hasNearMiss) {
    co_yield weld();
    co_yield arrange(rings, rings.points.size() + moreArcs, arrangement);
  }
  if (!arrangement.isComplete) {
    if (patience) co_return;
    fail("too-large", Unsaid{"what", "crossings"}, "The shape's edges cross or touch one another more than ",
         Named{"limit", kMostMeetings}, " times. Are its positions out of order?");
  }

  windings.push(0);
  for (uint32_t i = 0; i < arrangement.arcs.size(); ++i) {
    const Arrangement::Arc& arc = arrangement.arcs[i];
    if (arc.east == windings.size()) windings.push(0);
    windings[arc.east] = windings[arc.isTwin ? arc.east : arc.west] - arc.direction;
    co_yield 2;
  }
}

Steps Overlay::trace(const std::function<bool(uint32_t)>& isChosen, Rings& region) const {
  // Each node has a list of the arcs by which the boundary leaves it.
  constexpr uint32_t kNone = UINT32_MAX;
  struct Exit {
    uint32_t arc, next;
  };
  BlockList<Exit> exits;
  BlockList<uint32_t> firstExits;
  while (firstExits.size() < arrangement.nodes.size()) {
    firstExits.push(kNone);
    co_yield 1;
  }
  for (uint32_t i = 0; i < arrangement.arcs.size(); ++i) {
    const Arrangement::Arc& arc = arrangement.arcs[i];
    co_yield 4;
    if (arc.isTwin || isChosen(arc.west) == isChosen(arc.east)) continue;
    uint32_t& first = firstExits[isChosen(arc.west) ? arc.from : arc.to];
    first = exits.push({i, first});
  }

  for (uint32_t start = 0; start < firstExits.size(); ++start) {
    co_yield 1;
    if (firstExits[start] == kNone) continue;
    uint32_t node = start;
    while (firstExits[node] != kNone) {
      const Exit& exit = exits[firstExits[node]];
      firstExits[node] = exit.next;
      const Arrangement::Arc& arc = arrangement.arcs[exit.arc];
      const bool rises = arc.from == node;
      const Point& from = arrangement.nodes[node];
      node = rises ? arc.to : arc.from;
      const Point& to = arrangement.nodes[node];
      // The ring's points from before the one node to beyond the other.
      const uint32_t between = (arc.end - arc.first) * arc.direction;
      const auto point = [&](uint32_t i) {
        return rings.points[arc.first + (rises ? i - 1 : between - i) * arc.direction];
      };

      if (region.isFull(between)) co_yield region.reserve(between);
      region.add(from);
      region.add(rejoined(from, to, point(0), point(1)));
      for (uint32_t i = 1; i <= between; ++i) {
        region.add(point(i));
        co_yield 2;
      }
      region.add(rejoined(to, from, point(between + 1), point(between)));
      co_yield 20;
    }
    region.add(arrangement.nodes[node]);
    if (!isSpeck(region.openRing())) region.endRing(0);
    region.points.resize(region.points.size() - region.openRing().size());
  }
}

Steps keepWound(Rings& rings, int times) {
  Overlay overlay(std::exchange(rings, {}));
  co_yield overlay.build();
  co_yield overlay.trace([&](uint32_t face) { return overlay.windings[face] >= times; }, rings);
}

}  // namespace bdg
