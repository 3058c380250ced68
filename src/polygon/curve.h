#pragma once

// Curves on the ellipsoid, as edges that are straight in longitude and latitude. Lengths are in metres.

#include <functional>

#include "geo/geodesic.h"
#include "polygon/rings.h"

namespace bdg {

/// Geodesics are not known more exactly.
inline constexpr double kGeodesicError = 1e-4;

/// The geodesic between two points.
struct Leg {
  Geodesic geodesic;
  double length = 0;

  /// The position to the right of a place along it.
  [[nodiscard]] Position abeam(double share, double distance) const {
    return geodesic.after(share * length).turned(90).at(distance);
  }
};

/// Throws if they are on opposite sides of the Earth.
Leg legBetween(const Point& from, const Point& to);

/// No less than the distance by which a straight edge and the geodesic between its ends can part.
double bendOf(const Point& from, const Point& to);

/// Adds to the open ring points of `curve`, from 0 to 1 and with both ends, whose edges stay within `tolerance` of it.
/// The curve must be smooth, and turn by no more than half a circle.
Steps addCurve(Rings& rings, std::function<Position(double)> curve, double tolerance);

/// Closes and ends, as a new part, an open ring that has its inside on its left, and with it perhaps a pole.
Steps endAnticlockwise(Rings& rings);

/// Adds `line` to the open ring, with its edges as geodesics. Two lines that share an edge get the same points.
Steps addGeodesics(Rings& rings, std::span<const Point> line, double tolerance);

/// Adds a thin ring along each geodesic of `line` that its straight edge does not follow. It holds all that lies
/// between the geodesic and the edges that `addGeodesics` makes with that tolerance.
Steps addSleeves(Rings& rings, std::span<const Point> line, double tolerance);

}  // namespace bdg
