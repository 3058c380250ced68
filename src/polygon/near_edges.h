#pragma once

#include <functional>

#include "polygon/rings.h"

namespace bdg {

/// An edge, by the index of the point at which it starts.
struct RingEdge {
  const Ring* ring;
  uint32_t first;
};

/// Calls `visit` once for each two edges whose bounds come within a distance, unless one follows the other, and for a
/// few that come nearly so. `order` has the rings, with those that are near each other together.
///
/// Its work comes out of `budget`. It stops when that is spent, or `visit` returns false, and then leaves none.
Steps forEachNearPair(const Rings& rings, std::span<const Ring> order, Int distance, double& budget,
                      std::function<bool(RingEdge, RingEdge)> visit);

}  // namespace bdg
