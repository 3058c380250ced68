#include "polygon/near_edges.h"

#include <doctest/doctest.h>

#include <map>

#include "support.h"

namespace bdg::test {
namespace {

/// Random walks, with steps of up to `stride`.
Rings wanderingRings(Random& random, Int stride) {
  const auto step = [&] { return Point(random.integer(-stride, stride), random.integer(1, stride)); };
  Rings rings;
  for (Int left = random.integer(1, 9); left > 0; --left) {
    const Point start = step() * Int{3};
    Point point = start;
    for (Int corners = random.integer(3, random.chance(0.2) ? 150 : 9); corners > 0; --corners) {
      rings.add(point);
      point += random.chance(0.5) ? step() : -step();
    }
    if (rings.points.back() == start) rings.add(point);
    rings.add(start);
    rings.endRing(0);
  }
  return rings;
}

TEST_CASE("near edges: every pair that a plain search finds is visited once, and no neighbours are") {
  constexpr Int kDistance = 16;
  for (uint64_t seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Rings rings = wanderingRings(random, Int{1} << random.integer(5, 38));
    std::vector<Ring> order(rings.rings.rbegin(), rings.rings.rend());
    std::map<std::pair<uint32_t, uint32_t>, int> visits;
    double budget = 1e9;
    forEachNearPair(rings, order, kDistance, budget, [&](RingEdge a, RingEdge b) {
      for (const auto& [ring, first] : {a, b}) REQUIRE((first >= ring->first && first < ring->last));
      return ++visits[std::minmax(a.first, b.first)] == 1;
    }).finish();
    REQUIRE(budget > 0);

    const auto boundsAt = [&](uint32_t i) { return Rect::around(rings.points[i], rings.points[i + 1]); };
    size_t mistakes = 0;
    for (const Ring& ring : rings.rings) {
      for (uint32_t i = ring.first; i < ring.last; ++i) {
        for (const Ring& other : rings.rings) {
          for (uint32_t j = std::max(i + 1, other.first); j < other.last; ++j) {
            const bool areNeighbours = j == i + 1 || (i == ring.first && j + 1 == ring.last);
            const bool isNear = boundsAt(i).grown(kDistance).touches(boundsAt(j));
            mistakes += (visits.contains({i, j}) ? areNeighbours : isNear && !areNeighbours) ? 1 : 0;
          }
        }
      }
    }
    CHECK(mistakes == 0);
  }
}

}  // namespace
}  // namespace bdg::test
