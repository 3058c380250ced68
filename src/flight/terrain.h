#pragma once

// Routes over the ground. These wait for it, as `volume/ground_needs.h` tells.

#include "flight/indexed_route.h"

namespace bdg {

/// Turns heights above a datum into heights above the ellipsoid, and gives each segment its `dip` and `bulge`.
Steps liftOnto(std::span<Fix> fixes, Datum datum);

/// Calls `found(segment, shares)`, in order, wherever the route itself, without its margins, is under its clearance.
/// On the vertical legs at its two ends, it only has to stay out of the ground.
Steps findGroundContacts(const IndexedRoute& route, const Surfaces& surfaces,
                         std::function<void(uint32_t, const Interval&)> found);

}  // namespace bdg
