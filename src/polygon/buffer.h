#pragma once

#include "polygon/footprint.h"
#include "polygon/rings.h"

namespace bdg {

/// How far to reach from a line, in metres along the ellipsoid.
struct Reach {
  /// `lineError` is how far the line itself may be from the true one. Throws if erring smaller leaves nothing.
  Reach(double radius, Bias bias, double lineError);

  double tolerance;  ///< For each curve that is made of edges.
  double distance;   ///< The radius, with all that the approximations could take from it or add to it.
};

/// Adds parts for `unite` that together hold all within reach of a line, which may be a single point.
Steps addBuffer(Rings& parts, std::span<const Point> line, Reach reach);

}  // namespace bdg
