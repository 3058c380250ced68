#include "polygon/enclosure.h"

#include "polygon/overlay.h"
#include "polygon/simple_ring.h"

namespace bdg {
namespace {

/// Round a crossing there are three different windings, whether it is between vertices, at one, or along a shared edge.
/// Only a third pass at that very place can hide it, and what may be such a place counts too.
Steps findCrossing(Overlay& overlay, bool& crosses) {
  constexpr uint8_t kMostWaysAtATouch = 4;
  Arrangement& arrangement = overlay.arrangement;
  std::vector<uint8_t> ways(arrangement.nodes.size());
  int least = 0;
  int most = 0;
  int passes = 0;
  for (uint32_t i = 0; i < arrangement.arcs.size() && !crosses; ++i) {
    const Arrangement::Arc& arc = arrangement.arcs[i];
    const int west = overlay.windings[arc.west];
    const int east = overlay.windings[arc.east];
    least = std::min(least, east);
    most = std::max(most, east);
    passes = arc.isTwin ? passes + 1 : 1;
    const bool isCrowded =
        passes > 2 || (passes == 1 && std::max(++ways[arc.from], ++ways[arc.to]) > kMostWaysAtATouch);
    const bool isShutBySpike =
        west == 0 && east == 0 && arrangement.wholeFace(arc.west) != arrangement.wholeFace(arc.east);
    crosses = most - least > 1 || isCrowded || isShutBySpike;
    co_yield 5;
  }
}

}  // namespace

Steps enclose(Rings& ring, Rings& doubtful) {
  if (const int orientation = ring.rings.size() == 1 ? simpleOrientation(ring.points, ring.bounds) : 0) {
    co_yield 20 * static_cast<double>(ring.points.size());
    if (orientation < 0) co_yield ring.reverse();
    co_return;
  }
  Overlay overlay(std::exchange(ring, {}));
  co_yield overlay.build();
  bool crosses = false;
  co_yield findCrossing(overlay, crosses);

  const auto isEnclosed = [&](uint32_t face) {
    return crosses ? overlay.arrangement.wholeFace(face) != 0 : overlay.windings[face] != 0;
  };
  co_yield overlay.trace(isEnclosed, ring);
  if (!crosses) co_return;
  co_yield overlay.trace([&](uint32_t face) { return isEnclosed(face) && overlay.windings[face] % 2 == 0; }, doubtful);
}

}  // namespace bdg
