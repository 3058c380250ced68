#include "render/globe.h"

#include <algorithm>

#include "code/lattice.h"

namespace bdg {
namespace {

/// A camera below the ellipsoid gets its ground this many metres beneath it.
constexpr double kLeastAltitude = 0.5;
/// The shader shows no lines that are closer than this many pixels.
constexpr double kLeastSpacing = 10;

}  // namespace

void setGlobeUniforms(const Program& program, const Camera& camera, const glm::dmat3& toView) {
  const double lon = std::atan2(camera.position.y, camera.position.x);
  const Vec3 outward(std::cos(lon), std::sin(lon), 0);
  const glm::dmat3 meridian(outward, Vec3(-outward.y, outward.x, 0), Vec3(0, 0, 1));
  const Vec3 eye(glm::dot(camera.position, outward), 0, camera.position.z);

  const Vec3 radii(kEquatorialRadius, kEquatorialRadius, kPolarRadius);
  const double distance = glm::length(eye / radii);
  const double ground = std::min(1.0, distance - kLeastAltitude / kEquatorialRadius);
  const Vec3 foot = eye * ground / distance;
  const glm::dvec2 degrees =
      glm::dvec2(lon, std::atan2(foot.z, foot.x * (1 - kEccentricitySquared))) / kRadiansPerDegree;

  const double metresPerPixel = Frustum(camera).viewportHeightAt(glm::distance(eye, foot)) / camera.height;
  std::array<glm::vec4, kFinestLevel> lattices{};
  int levels = 0;
  do {
    const Int3& step = stepOf(levels + 1);
    const glm::dvec2 cell(toDegrees(step.x), toDegrees(step.y));
    lattices[levels++] = {glm::fract(degrees / cell), 1.0 / (cell * kRadiansPerDegree)};
  } while (levels < kFinestLevel && nominalMetres(stepOf(levels + 1).y) > kLeastSpacing * metresPerPixel);

  const glm::dvec2 half(camera.width / camera.height / 2, 0.5);
  program.set("u_lens", glm::vec4(half * camera.orthographicHeight, half * 2.0 * std::tan(camera.fovY / 2)));
  program.set("u_fromView", glm::mat3(glm::transpose(toView * meridian)));
  program.set("u_toUnitSphere", glm::vec3(1.0 / (radii * ground)));
  program.set("u_foot", glm::vec3(foot));
  program.set("u_altitude", static_cast<float>(distance / ground - 1));
  program.set("u_levels", levels);
  program.set("u_lattices", lattices);
}

}  // namespace bdg
