#pragma once

#include "code/lattice.h"

namespace bdg {

/// On a steady heading, at a steady speed and rate of climb.
struct Aircraft {
  Aircraft(const Position& where, const glm::dvec3& eastNorthUp) : position(where), velocity(eastNorthUp) {
    const double sine = std::sin(where.lat * kRadiansPerDegree);
    const double cosine = std::sqrt(std::max(1 - sine * sine, 1e-18));
    const double flatness = 1 - kEccentricitySquared * sine * sine;
    const double primeVertical = kEquatorialRadius / std::sqrt(flatness);
    const double meridional = primeVertical * (1 - kEccentricitySquared) / flatness;
    metresPerDegree =
        kRadiansPerDegree * glm::dvec2((primeVertical + where.height) * cosine, meridional + where.height);
    toPole = std::max(kPolarRadius + where.height, 1.0) * cosine / std::max(std::abs(sine), 1e-9);
  }

  /// Where it is after a flight that is short beside `toPole`. The longitude is not wrapped.
  [[nodiscard]] Position after(double seconds) const {
    const glm::dvec3 way = velocity * seconds;
    const double bend = std::clamp(std::copysign(1.0, position.lat) * way.y / toPole / 2, -0.5, 0.5);
    return {position.lon + std::clamp(way.x / metresPerDegree.x * (1 + bend), -180.0, 180.0),
            std::clamp(position.lat + way.y / metresPerDegree.y, -90.0, 90.0), position.height + way.z};
  }

  /// Degrees east and north that hold all within some metres of it. Near a pole that is half a turn each way.
  [[nodiscard]] glm::dvec2 degreesWithin(double metres) const {
    const double spare = 1.01 * metres;
    const double east = 2 * spare < toPole ? spare / metresPerDegree.x / (1 - spare / toPole) : 180;
    return {std::min(east, 180.0), spare / metresPerDegree.y};
  }

  Position position;
  glm::dvec3 velocity;         ///< Metres a second.
  glm::dvec2 metresPerDegree;  ///< East and north, at its height.
  double toPole;               ///< Metres north or south, on the plane that touches it, to where the meridians meet.
};

/// Holds the space between two positions, grown by some degrees and some metres of height.
inline Box boxAround(const Position& a, const Position& b, const glm::dvec2& degrees, double metres) {
  const auto tick = [](double lon, double lat, double height) {
    return Int3(lon * kDegree, lat * kDegree, heightTick(std::clamp(height, -6e6, 5e8)));
  };
  return {tick(std::min(a.lon, b.lon) - degrees.x, std::min(a.lat, b.lat) - degrees.y,
               std::min(a.height, b.height) - metres) -
              Int{1},
          tick(std::max(a.lon, b.lon) + degrees.x, std::max(a.lat, b.lat) + degrees.y,
               std::max(a.height, b.height) + metres) +
              Int{2}};
}

}  // namespace bdg
