#include "geo/ellipsoid.h"

namespace bdg {

// Two rounds of Bowring's iteration on the reduced latitude, without trigonometry.
Position toPosition(const Vec3& point) {
  const glm::dvec2 p(std::hypot(point.x, point.y), point.z);
  constexpr double kFocal = kEquatorialRadius * kEccentricitySquared;
  if (glm::length(p) < 2 * kFocal) return {0, 0, glm::length(p) - kEquatorialRadius};  // No one normal reaches it.

  glm::dvec2 reduced = glm::normalize(glm::dvec2(p.x * (1 - kFlattening), p.y));
  glm::dvec2 normal{};
  for (int round = 0; round < 2; ++round) {
    const glm::dvec2 curvatureCentre = reduced * reduced * reduced * glm::dvec2(kFocal, -kFocal / (1 - kFlattening));
    normal = glm::normalize(p - curvatureCentre);
    reduced = glm::normalize(glm::dvec2(normal.x, normal.y * (1 - kFlattening)));
  }
  const double height = glm::dot(p - reduced * glm::dvec2(kEquatorialRadius, kPolarRadius), normal);
  return {std::atan2(point.y, point.x) / kRadiansPerDegree, std::atan2(normal.y, normal.x) / kRadiansPerDegree, height};
}

glm::dmat3 localAxes(double lon, double lat) {
  const glm::dvec2 meridian = unitCircle(lon);
  const glm::dvec2 up = unitCircle(lat);
  return {Vec3(-meridian.y, meridian.x, 0), revolve({-up.y, up.x}, meridian), revolve(up, meridian)};
}

}  // namespace bdg
