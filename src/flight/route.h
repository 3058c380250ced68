#pragma once

// A route, cut into pieces so short that each is straight in longitude, latitude and height.

#include <span>
#include <vector>

#include "geo/ellipsoid.h"

namespace bdg {

/// Metres by which a piece, taken as straight in longitude and latitude, may miss its geodesic.
inline constexpr double kStray = 0.005;

/// The aircraft is taken as an upright cylinder.
struct Margins {
  double horizontal = 0;  ///< Its radius, in metres along the ellipsoid.
  double vertical = 0;    ///< Half its height.
  double time = 0;        ///< Milliseconds for which it is at each place, before and after it is due there.
};

/// A point of a track.
struct Fix {
  Position position;    ///< Its longitude is unwrapped: it lies within 180° of the one before.
  double distance = 0;  ///< Metres along the ellipsoid from the start.
  double time = 0;      ///< Milliseconds since 1970.
  bool isWaypoint = false;
  float dip = 0, bulge = 0;  ///< Metres by which the ground may leave the straight line to the next fix.
};

/// A route as the caller gives it.
struct RouteInput {
  std::span<const double> positions;  ///< lon, lat, height, lon, ….
  std::span<const double> times;      ///< One for each position, or none.
  Margins margins;
};

/// A track in the making. Legs are geodesics, and height and time change steadily along each.
struct Route {
  static constexpr size_t kMostFixes = 1'000'000;

  /// Fixes are at most `spacing` metres apart, unless that makes more than 2^17 of them. Throws on bad input.
  static Route along(const RouteInput& route, double spacing);

  /// Lifts each fix by the height of a surface under it. Where that bends along a leg, the pieces are thickened by
  /// twice what a parabola through the samples would add between them.
  void liftBy(std::span<const double> surface);

  std::vector<Fix> fixes;
  Margins margins;
  bool isTimed = false;
};

}  // namespace bdg
