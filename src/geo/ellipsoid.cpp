#include "geo/ellipsoid.h"

namespace bdg {
namespace {

struct Plumb {
  glm::dvec2 normal;  ///< In the plane of the point's meridian.
  double height;
};

// Two rounds of Bowring's iteration on the reduced latitude, without trigonometry.
Plumb plumbFrom(const Vec3& point) {
  const glm::dvec2 p(glm::length(glm::dvec2(point)), point.z);
  constexpr double kFocal = kEquatorialRadius * kEccentricitySquared;
  if (glm::length(p) < 2 * kFocal) return {{1, 0}, glm::length(p) - kEquatorialRadius};  // No one normal reaches it.

  glm::dvec2 reduced = glm::normalize(glm::dvec2(p.x * (1 - kFlattening), p.y));
  glm::dvec2 normal{};
  for (int round = 0; round < 2; ++round) {
    const glm::dvec2 curvatureCentre = reduced * reduced * reduced * glm::dvec2(kFocal, -kFocal / (1 - kFlattening));
    normal = glm::normalize(p - curvatureCentre);
    reduced = glm::normalize(glm::dvec2(normal.x, normal.y * (1 - kFlattening)));
  }
  return {normal, glm::dot(p - reduced * glm::dvec2(kEquatorialRadius, kPolarRadius), normal)};
}

}  // namespace

double heightOf(const Vec3& point) { return plumbFrom(point).height; }

Position toPosition(const Vec3& point) {
  const auto [normal, height] = plumbFrom(point);
  return {std::atan2(point.y, point.x) / kRadiansPerDegree, std::atan2(normal.y, normal.x) / kRadiansPerDegree, height};
}

glm::dmat3 localAxes(double lon, double lat) {
  const glm::dvec2 meridian = unitCircle(lon);
  const glm::dvec2 up = unitCircle(lat);
  return {Vec3(-meridian.y, meridian.x, 0), revolve({-up.y, up.x}, meridian), revolve(up, meridian)};
}

}  // namespace bdg
