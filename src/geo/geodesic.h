#pragma once

#include <optional>

#include "geo/ellipsoid.h"

namespace bdg {

/// A shortest line on the ellipsoid, by Vincenty's series (Survey Review 23, 1975), which are good to 0.1 mm.
class Geodesic {
 public:
  /// `azimuth` is in degrees, clockwise from north.
  Geodesic(double lon, double lat, double azimuth);

  /// The position `distance` metres along it, at height 0. Its longitude is within ±180°.
  [[nodiscard]] Position at(double distance) const;

  /// The rest of it, from `distance` metres on.
  [[nodiscard]] Geodesic after(double distance) const;
  /// The one that leaves the same place, so many degrees to the right.
  [[nodiscard]] Geodesic turned(double degrees) const { return {lon_, lat_, azimuth() + degrees}; }
  [[nodiscard]] double azimuth() const { return std::atan2(azimuth_.y, azimuth_.x) / kRadiansPerDegree; }

 private:
  [[nodiscard]] double arcAt(double distance) const;

  double lon_, lat_;
  glm::dvec2 reducedLat_, azimuth_;  ///< Cosines and sines.
  double startArc_;                  ///< From the equator, on the auxiliary sphere.
  double sinAzimuthAtEquator_;
};

struct Bearing {
  double azimuth = 0, distance = 0;
};

/// The geodesic from one position to another, whose heights are ignored. There may be none if they are within a
/// degree of opposite sides of the Earth, where the series do not converge.
std::optional<Bearing> bearingBetween(const Position& from, const Position& to);

}  // namespace bdg
