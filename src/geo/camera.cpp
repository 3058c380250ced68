#include "geo/camera.h"

#include "base/error.h"

namespace bdg {
namespace {

/// The Earth hides things from this far below the ellipsoid, which is below all dry land.
constexpr double kOccluderDepth = 550;
constexpr double kMarginMetres = 40;
/// An orthographic camera sees the horizon as if from this far back.
constexpr double kFarBehind = 1e11;

void checkFinite(const char* name, const Vec3& v) {
  if (!std::isfinite(glm::dot(v, v))) {
    fail("invalid-camera", "The camera's ", name, " [", v.x, ", ", v.y, ", ", v.z, "] is not finite.");
  }
}

}  // namespace

void checkCamera(const Camera& camera) {
  checkFinite("position", camera.position);
  checkFinite("direction", camera.direction);
  checkFinite("up", camera.up);
  if (glm::length(glm::cross(camera.direction, camera.up)) == 0) {
    fail("invalid-camera", "The camera's direction and up must be neither zero nor parallel.");
  }
  if (!(camera.width > 0 && camera.height > 0) || std::isinf(camera.width * camera.height)) {
    fail("invalid-camera", "The camera's size ", camera.width, " × ", camera.height, " is not positive and finite.");
  }
  const bool perspective = camera.fovY > 0 && camera.fovY < std::numbers::pi && camera.orthographicHeight == 0;
  const bool orthographic = camera.orthographicHeight > 0 && std::isfinite(camera.orthographicHeight);
  if (!perspective && !(orthographic && camera.fovY == 0)) {
    fail("invalid-camera", "A camera needs either fovY, between 0 and π radians, or a positive orthographicHeight; ",
         "they are ", camera.fovY, " and ", camera.orthographicHeight, ".");
  }
}

bool isAllButEqual(const Camera& a, const Camera& b) {
  Camera moved = a;
  if (glm::distance(a.position, b.position) < 1e-7) moved.position = b.position;
  if (glm::distance(a.direction, b.direction) < 1e-12) moved.direction = b.direction;
  if (glm::distance(a.up, b.up) < 1e-12) moved.up = b.up;
  if (std::abs(a.orthographicHeight - b.orthographicHeight) < 1e-7) moved.orthographicHeight = b.orthographicHeight;
  return moved == b;
}

Frustum::Frustum(const Camera& camera, double margin)
    : eye_(camera.position),
      seesAll_(camera.seesAll),
      heightAtEye_(camera.orthographicHeight),
      heightPerMetre_(2 * std::tan(camera.fovY / 2)) {
  const Vec3 ahead = glm::normalize(camera.direction);
  const Vec3 right = glm::normalize(glm::cross(ahead, camera.up));
  const Vec3 up = glm::cross(right, ahead);
  const double slack = margin * kMarginMetres;
  const auto side = [&](const Vec3& outward, double viewportHeights) {
    const double half = viewportHeights * (1 + margin) / 2;
    return Plane{glm::normalize(ahead * heightPerMetre_ * half - outward), heightAtEye_ * half + slack};
  };
  const double aspect = camera.width / camera.height;
  planes_ = {side(right, aspect), side(-right, aspect), side(up, 1), side(-up, 1), Plane{ahead, slack}};

  toUnitSphere_ = 1.0 / (Vec3(kEquatorialRadius, kEquatorialRadius, kPolarRadius) - kOccluderDepth * (1 + margin));
  const bool underground = glm::length(eye_ * toUnitSphere_) <= 1;
  scaledEye_ = (camera.fovY > 0 ? eye_ : eye_ - ahead * kFarBehind) * toUnitSphere_;
  tangentSquared_ = underground ? 0 : glm::dot(scaledEye_, scaledEye_) - 1;
}

bool Frustum::isBehindHorizon(const Vec3& point) const {
  // Beyond the plane of the horizon, and on a line from the eye that passes within 1 of the centre.
  const Vec3 scaled = point * toUnitSphere_;
  if (tangentSquared_ <= 0 || glm::dot(scaled, scaledEye_) >= 1) return false;
  const Vec3 sight = scaled - scaledEye_;
  const Vec3 moment = glm::cross(scaled, sight);
  return glm::dot(moment, moment) < glm::dot(sight, sight);
}

Visibility Frustum::test(const OrientedBox& box) const {
  if (seesAll_) return Visibility::Wholly;
  const Vec3 centre = box.centre - eye_;
  bool whole = true;
  for (const Plane& plane : planes_) {
    const double distance = glm::dot(plane.inward, centre) + plane.eyeDistance;
    const double reach = box.reachAlong(plane.inward);
    if (distance < -reach) return Visibility::Hidden;
    whole = whole && distance >= reach;
  }

  const bool mayPassHorizon = tangentSquared_ > 0 && glm::dot(box.centre * toUnitSphere_, scaledEye_) <
                                                         1 + box.reachAlong(scaledEye_ * toUnitSphere_);
  if (mayPassHorizon) {
    // The Earth's shadow is convex, so it holds the box if it holds the corners.
    int hidden = 0;
    while (hidden < 8 && isBehindHorizon(box.corner(hidden))) ++hidden;
    return hidden == 8 ? Visibility::Hidden : Visibility::Partly;
  }
  return whole ? Visibility::Wholly : Visibility::Partly;
}

}  // namespace bdg
