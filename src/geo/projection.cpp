#include "geo/projection.h"

#include <algorithm>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "base/error.h"

namespace bdg {
namespace {

/// Metres. No camera of the Earth is farther from it.
constexpr double kFarthest = 2e8;

/// Whether a matrix only turns, and scales all axes alike.
bool isSimilarity(const glm::dmat3& matrix) {
  const glm::dmat3 square = glm::transpose(matrix) * matrix / glm::dot(matrix[0], matrix[0]) - glm::dmat3(1);
  return glm::determinant(matrix) > 0 &&
         glm::length(square[0]) + glm::length(square[1]) + glm::length(square[2]) < 1e-4;
}

}  // namespace

glm::dmat3 Projection::toView() const {
  return glm::transpose(glm::dmat3(glm::cross(camera_.direction, camera_.up), camera_.up, -camera_.direction));
}

Ray Projection::rayAt(glm::dvec2 pixel) const {
  const glm::dvec2 clip = glm::dvec2(2, -2) * (pixel / size_ - 0.5);
  const glm::dvec2 scale(toClip_[0][0], toClip_[1][1]);
  if (!isPerspective()) return {Vec3((clip - glm::dvec2(toClip_[3])) / scale, 0), Vec3(0, 0, -1)};
  return {Vec3(0), Vec3((glm::dvec2(toClip_[2]) - clip * toClip_[2][3]) / scale, -1)};
}

EarthProjection::EarthProjection(const Camera& camera) : Projection({camera.width, camera.height}) {
  camera_ = camera;
  const glm::dvec2 half = size_ / size_.y * camera.orthographicHeight / 2.0;
  toClip_ = camera.fovY > 0 ? glm::perspective(camera.fovY, size_.x / size_.y, 1.0, kFarthest)
                            : glm::ortho(-half.x, half.x, -half.y, half.y, 0.0, kFarthest);
  logarithmicDepth_ = {1, 1.0 / 32};
}

EarthProjection::EarthProjection(const glm::dmat4& toEye, const glm::dmat4& toClip, glm::dvec2 size,
                                 double logarithmicFar)
    : Projection(size) {
  if (!isSimilarity(toEye)) fail("invalid-camera", "The view matrix may only turn, move, and scale all axes alike.");
  if (!(toClip[0][0] > 0 && toClip[1][1] > 0 && toClip[2][2] < 0 && toClip[2][3] <= 0)) {
    fail("invalid-camera", "The projection matrix must look along -z, unmirrored, with a depth that is not reversed.");
  }
  const double unitsPerMetre = glm::length(Vec3(toEye[0]));
  toClip_ = glm::scale(toClip, Vec3(unitsPerMetre));
  const glm::dmat4 toEarth = glm::inverse(toEye);
  camera_.position = toEarth[3];
  camera_.direction = -glm::normalize(Vec3(toEarth[2]));
  camera_.up = glm::normalize(Vec3(toEarth[1]));

  // A picture that is off centre is widened to be centred.
  const auto aside = [&](glm::dvec2 pixel) { return glm::abs(glm::dvec2(rayAt(pixel).at(1))); };
  const glm::dvec2 half = glm::max(aside({0, 0}), aside(size));
  camera_.width = size.y * half.x / half.y;
  camera_.height = size.y;
  if (isPerspective()) {
    camera_.fovY = 2 * std::atan(half.y);
    if (logarithmicFar > 0) logarithmicDepth_ = {unitsPerMetre, 1 / std::log2(1 + logarithmicFar)};
  } else {
    camera_.orthographicHeight = 2 * half.y;
    // Its near plane may be behind it, where a view sees nothing.
    const double behind = std::max(-(toClip_[3][2] + 1) / toClip_[2][2], 0.0);
    camera_.position -= behind * camera_.direction;
    toClip_ = glm::translate(toClip_, Vec3(0, 0, behind));
  }
  checkCamera(camera_);
}

void EarthProjection::place(const Vec3& origin, double /*radius*/, std::vector<Placement>& placements) const {
  placements.assign(1, {.offset = origin - camera_.position});
}

std::vector<Vec3> EarthProjection::lineOfSight(glm::dvec2 pixel, double depth) const {
  const Ray ray = rayAt(pixel);
  return {camera_.position + ray.origin * toView(), camera_.position + ray.at(std::min(depth, kFarthest)) * toView()};
}

glm::dmat4 toLocalWorld(const Position& origin) {
  const glm::dmat3 axes = localAxes(origin.lon, origin.lat);
  return glm::translate(glm::dmat4(glm::transpose(glm::dmat3(axes[0], axes[2], -axes[1]))), -toEarthFixed(origin));
}

}  // namespace bdg
