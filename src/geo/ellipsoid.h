#pragma once

// CGCS2000, taken as WGS 84: their polar radii differ by 0.1 mm.

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <numbers>

namespace bdg {

/// Earth-centred, Earth-fixed metres, or a direction on those axes.
using Vec3 = glm::dvec3;

inline constexpr double kRadiansPerDegree = std::numbers::pi / 180;
inline constexpr double kEquatorialRadius = 6378137;
inline constexpr double kFlattening = 1 / 298.257223563;
inline constexpr double kPolarRadius = kEquatorialRadius * (1 - kFlattening);
inline constexpr double kEccentricitySquared = kFlattening * (2 - kFlattening);

/// Degrees, and metres above the ellipsoid.
struct Position {
  double lon = 0, lat = 0, height = 0;
};

/// The cosine and the sine of an angle.
inline glm::dvec2 unitCircle(double degrees) {
  return {std::cos(degrees * kRadiansPerDegree), std::sin(degrees * kRadiansPerDegree)};
}

/// A latitude, in the plane of any meridian: x is the distance from the Earth's axis, and y runs along that axis.
struct Parallel {
  explicit Parallel(double lat) : Parallel(unitCircle(lat)) {}
  explicit Parallel(glm::dvec2 unitNormal) : normal(unitNormal) {
    const double primeVertical = kEquatorialRadius / std::sqrt(1 - kEccentricitySquared * normal.y * normal.y);
    surface = primeVertical * glm::dvec2(normal.x, normal.y * (1 - kEccentricitySquared));
  }

  [[nodiscard]] glm::dvec2 at(double height) const { return surface + height * normal; }

  glm::dvec2 normal;
  glm::dvec2 surface{};
};

/// Turns a vector in the plane of a meridian about the Earth's axis. `meridian` is the `unitCircle` of a longitude.
inline Vec3 revolve(glm::dvec2 inPlane, glm::dvec2 meridian) { return {inPlane.x * meridian, inPlane.y}; }

inline Vec3 toEarthFixed(const Position& p) { return revolve(Parallel(p.lat).at(p.height), unitCircle(p.lon)); }

/// Good to well under a millimetre, from deep underground to far out in space. The longitude is in [-180, 180].
Position toPosition(const Vec3& point);
double heightOf(const Vec3& point);

/// The columns are east, north and up.
glm::dmat3 localAxes(double lon, double lat);

/// How far the Earth's surface rises above the middle of a chord of this length.
constexpr double sagOf(double chord) { return chord * chord / (8 * kPolarRadius); }

}  // namespace bdg
