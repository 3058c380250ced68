#pragma once

// A route, cut into segments so short that each is straight in longitude, latitude and height.

#include <span>
#include <vector>

#include "base/steps.h"
#include "geo/ellipsoid.h"
#include "ground/surfaces.h"

namespace bdg {

/// Metres by which a segment, taken as straight in longitude and latitude, may miss its geodesic.
inline constexpr double kStray = 0.005;

// Shared with web/.
inline constexpr size_t kMostFixes = 1'000'000;

/// The aircraft is taken as an upright cylinder.
struct Margins {
  double horizontal = 0;  ///< Its radius, in metres along the ellipsoid.
  double vertical = 0;    ///< Half its height.
  double time = 0;        ///< Milliseconds for which it is at each place, before and after it is due there.
};

/// An end of a segment.
struct Fix {
  Position position;         ///< Its longitude is unwrapped: it lies within 180° of the one before.
  double distance = 0;       ///< Metres along the ellipsoid from the start.
  double time = 0;           ///< Milliseconds since 1970.
  double given = 0;          ///< Its height above the route's reference.
  float dip = 0, bulge = 0;  ///< Metres by which that reference may leave the straight line to the next fix.
};

/// A route as the caller gives it.
struct RouteInput {
  std::span<const double> positions;  ///< lon, lat, height, lon, ….
  std::span<const double> times;      ///< One for each position, or none.
  Margins margins;
  Reference reference = Reference::Ellipsoid;
  double clearance = 0;  ///< Metres that it must keep above the ground.
};

/// Legs are geodesics, along which the time and the height above the reference change steadily.
struct Route {
  /// All at once, for a route above the ellipsoid. Fixes are at most `spacing` metres apart. Throws on bad input.
  static Route along(const RouteInput& input, double spacing);

  /// Waits for the surface that the route follows, as `volume/ground_needs.h` tells. Throws on bad input.
  Steps layOut(RouteInput input, const Surfaces& surfaces);

  std::vector<Fix> fixes;
  Margins margins;
  bool isTimed = false;
  Reference reference = Reference::Ellipsoid;
  double clearance = 0;
};

}  // namespace bdg
