#pragma once

#include "polygon/rings.h"

namespace bdg {

/// A polygon around all that is within `radius` metres of a point, along the ellipsoid. It is never too small, and
/// up to a radius of 100 km it is at most 7 cm too large. Throws on bad input.
Rings circleAround(double lon, double lat, double radius);

}  // namespace bdg
