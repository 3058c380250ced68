#include "render/navigator.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <limits>

namespace bdg {
namespace {

/// The viewport's height at a distance of 1.
double spread() { return 2 * std::tan(Navigator::kFovY / 2); }

constexpr double kHighest = 6e7;
/// How near the camera may come to the ground, in metres.
constexpr double kClearance = 1;
/// The sine of the flattest angle at which a surface can be dragged. Below it, a pixel would be many kilometres.
constexpr double kGrazing = 0.08;
/// The share of the picture that `frame` fills.
constexpr double kFill = 0.88;

/// The columns are right, ahead and up.
glm::dmat3 axesOf(const Pose& pose) {
  const glm::dvec2 heading = unitCircle(pose.heading);
  const glm::dvec2 pitch = unitCircle(pose.pitch);
  const Vec3 right(heading.x, -heading.y, 0);
  const Vec3 ahead(heading.y * pitch.x, heading.x * pitch.x, pitch.y);
  return localAxes(pose.position.lon, pose.position.lat) * glm::dmat3(right, ahead, glm::cross(right, ahead));
}

/// The heading and the pitch of a camera's axes, as they are judged at a position.
glm::dvec2 anglesAt(const Position& position, const Vec3& right, const Vec3& ahead) {
  const glm::dmat3 local = localAxes(position.lon, position.lat);
  const Vec3 side = right * local;
  const Vec3 front = ahead * local;
  // The heading is read from the right, which stays level even when the camera looks straight down.
  const double heading = std::atan2(-side.y, side.x);
  const double pitch = std::atan2(front.z, front.x * std::sin(heading) + front.y * std::cos(heading));
  return glm::dvec2(heading, pitch) / kRadiansPerDegree;
}

Vec3 verticalAt(const Position& position) { return localAxes(position.lon, position.lat)[2]; }

/// How far along a ray it first meets the level surface at a height, from above or from below.
std::optional<double> distanceToLevel(const Ray& ray, double height) {
  const Vec3 radii = Vec3(kEquatorialRadius, kEquatorialRadius, kPolarRadius) + height;
  const Vec3 origin = ray.origin / radii;
  const Vec3 direction = ray.direction / radii;
  const double middle = -glm::dot(origin, direction) / glm::dot(direction, direction);
  const double halfSquared = middle * middle - (glm::dot(origin, origin) - 1) / glm::dot(direction, direction);
  if (halfSquared < 0) return std::nullopt;
  const double half = std::sqrt(halfSquared);
  if (middle > half) return middle - half;
  return middle < 0 && middle + half > 0 ? std::optional(middle + half) : std::nullopt;
}

void forEachCorner(std::span<const OrientedBox> boxes, auto&& visit) {
  for (const OrientedBox& box : boxes) {
    for (int corner = 0; corner < 8; ++corner) visit(box.corner(corner));
  }
}

}  // namespace

Camera Navigator::camera() const {
  const glm::dmat3 axes = axesOf(pose_);
  const double fovY = pose_.orthographicHeight > 0 ? 0 : kFovY;
  return {toEarthFixed(pose_.position), axes[1], axes[2], size_.x, size_.y, fovY, pose_.orthographicHeight};
}

Ray Navigator::rayAt(glm::dvec2 pixel) const {
  const glm::dmat3 axes = axesOf(pose_);
  const glm::dvec2 offCentre = (pixel - size_ / 2.0) / size_.y;
  const Vec3 aside = axes[0] * offCentre.x - axes[2] * offCentre.y;
  const Vec3 eye = toEarthFixed(pose_.position);
  if (pose_.orthographicHeight > 0) return {eye + aside * pose_.orthographicHeight, axes[1]};
  return {eye, glm::normalize(axes[1] + aside * spread())};
}

void Navigator::frame(std::span<const OrientedBox> boxes, double heading, double pitch) {
  const bool isOrthographic = pose_.orthographicHeight > 0;
  const glm::dvec2 room = kFill * glm::dvec2(size_.x / size_.y, 1);  // In heights of the viewport.
  const double earthSpan = 2 * kEquatorialRadius / std::min(room.x, room.y);
  const double wholeEarth = std::hypot(earthSpan / spread(), kEquatorialRadius) - kEquatorialRadius;

  Vec3 least(std::numeric_limits<double>::infinity());
  Vec3 most = -least;
  forEachCorner(boxes, [&](const Vec3& corner) { least = glm::min(least, corner), most = glm::max(most, corner); });
  const double radius = glm::distance(least, most) / 2;
  const Position middle = boxes.empty() ? Position{105, 35} : toPosition((least + most) / 2.0);
  if (radius > kEquatorialRadius) {
    pose_ = {{middle.lon, middle.lat, wholeEarth}, heading, -90, isOrthographic ? earthSpan : 0};
    return;
  }

  const glm::dmat3 axes = axesOf({middle, heading, std::lerp(pitch, -90, std::min(radius / 1.5e6, 1.0))});
  const Vec3 centre = toEarthFixed(middle);
  constexpr double kLeastSpan = 30;  // A tiny zone is drawn as whole cells.
  double span = kLeastSpan;
  double distance = kLeastSpan / spread();
  forEachCorner(boxes, [&](const Vec3& corner) {
    const Vec3 seen = (corner - centre) * axes;
    const double needed = 2 * std::max(std::abs(seen.x) / room.x, std::abs(seen.z) / room.y);
    span = std::max(span, needed);
    distance = std::max(distance, needed / spread() - seen.y);
  });
  const Position eye = toPosition(centre - distance * axes[1]);
  const glm::dvec2 angles = anglesAt(eye, axes[0], axes[1]);
  pose_ = {eye, angles.x, std::max(angles.y, -90.0), isOrthographic ? span : 0};
}

void Navigator::grab(glm::dvec2 pixel, const std::optional<Position>& thing) {
  const Ray ray = rayAt(pixel);
  const double height = pose_.position.height;
  const std::optional<double> ground = height > 0 ? distanceToLevel(ray, 0) : std::nullopt;
  const double toSky = std::max(std::abs(height), 100.0);
  const double toThing = thing ? glm::dot(toEarthFixed(*thing) - ray.origin, ray.direction) : 0;
  // The nearer the thing, the slower the camera. A floor under that distance lets it pass through walls.
  const double distance = thing ? std::max(toThing, 0.1 * toSky) : std::min(ground.value_or(toSky), 50 * toSky);
  pixel_ = pixel;
  held_ = ray.at(distance);
  holdsSky_ = !thing && !ground;
}

void Navigator::pan(glm::dvec2 pixel) {
  if (const std::optional<Vec3> wanted = verticalUnder(pixel_); wanted && verticalUnder(pixel)) {
    pin(pixel, *wanted);
  } else {
    const glm::dmat3 level = axesOf({pose_.position, pose_.heading, 0});
    const glm::dvec2 step = (pixel - pixel_) * metresPerPixel();
    const Vec3 before = toEarthFixed(pose_.position);
    carry(level[2], glm::normalize(level[2] * kEquatorialRadius - level[0] * step.x + level[1] * step.y));
    held_ = rayAt(pixel).at(glm::distance(held_, before));
  }
  pixel_ = pixel;
}

void Navigator::orbit(double heading, double pitch) {
  const glm::dmat3 axes = axesOf(pose_);
  const Vec3 eye = toEarthFixed(pose_.position);
  const Vec3 pivot = holdsSky_ ? eye : held_;
  const Position place = toPosition(pivot);
  const double before = anglesAt(place, axes[0], axes[1]).y;
  const glm::dquat spin = glm::angleAxis(-heading * kRadiansPerDegree, verticalAt(place));
  for (const double tilt : {std::clamp(before + pitch, -90.0, 90.0) - before, 0.0}) {
    const glm::dquat turn = spin * glm::angleAxis(tilt * kRadiansPerDegree, axes[0]);
    if (moveTo(pivot + turn * (eye - pivot), turn * axes[0], turn * axes[1])) return;
  }
}

void Navigator::zoom(double factor) {
  const glm::dmat3 axes = axesOf(pose_);
  const Vec3 eye = toEarthFixed(pose_.position);
  const std::optional<Vec3> wanted = verticalUnder(pixel_);
  // A step that is refused is tried again at half the size, so that the camera comes right up to its limit.
  for (int tries = 0; tries < 6; ++tries, factor = std::sqrt(factor)) {
    if (!moveTo(held_ + (eye - held_) * factor, axes[0], axes[1])) continue;
    if (pose_.orthographicHeight > 0)
      pose_.orthographicHeight = std::clamp(pose_.orthographicHeight * factor, 0.1, 1e9);
    // From high up, the horizontal turns on the way, and the camera with it.
    if (wanted) pin(pixel_, *wanted);
    return;
  }
}

void Navigator::setOrthographic(bool isOrthographic) {
  if (isOrthographic == (pose_.orthographicHeight > 0)) return;
  const glm::dmat3 axes = axesOf(pose_);
  const double span = metresPerPixel() * size_.y;
  if (!isOrthographic) moveTo(held_ - axes[1] * span / spread(), axes[0], axes[1]);
  pose_.orthographicHeight = isOrthographic ? span : 0;
}

bool Navigator::moveTo(const Vec3& eye, const Vec3& right, const Vec3& ahead) {
  const Position position = toPosition(eye);
  // Where sea level is below the ellipsoid, so are the zones.
  const double ground = holdsSky_ ? 0 : std::min(heightOf(held_), 0.0);
  const double height = pose_.position.height;
  const double lowest = std::min(ground + kClearance, height - 1e-3);
  if (!(position.height >= lowest && position.height <= std::max(kHighest, height + 1e-3))) return false;
  const glm::dvec2 angles = anglesAt(position, right, ahead);
  pose_ = {position, angles.x, std::clamp(angles.y, -90.0, 90.0), pose_.orthographicHeight};
  return true;
}

std::optional<Vec3> Navigator::verticalUnder(glm::dvec2 pixel) const {
  const Ray ray = rayAt(pixel);
  const std::optional<double> distance = holdsSky_ ? std::nullopt : distanceToLevel(ray, heightOf(held_));
  if (!distance) return std::nullopt;
  const Vec3 vertical = verticalAt(toPosition(ray.at(*distance)));
  return std::abs(glm::dot(vertical, ray.direction)) > kGrazing ? std::optional(vertical) : std::nullopt;
}

void Navigator::pin(glm::dvec2 pixel, const Vec3& vertical) {
  // On a sphere one round would do.
  for (int round = 0; round < 3; ++round) carry(verticalUnder(pixel).value_or(vertical), vertical);
}

void Navigator::carry(const Vec3& from, const Vec3& to) {
  const glm::dquat turn = glm::normalize(glm::dquat(1 + glm::dot(from, to), glm::cross(from, to)));
  const glm::dmat3 axes = axesOf(pose_);
  const Vec3 vertical = turn * verticalAt(pose_.position);
  pose_.position.lon = std::atan2(vertical.y, vertical.x) / kRadiansPerDegree;
  pose_.position.lat = std::atan2(vertical.z, std::hypot(vertical.x, vertical.y)) / kRadiansPerDegree;
  pose_.heading = anglesAt(pose_.position, turn * axes[0], turn * axes[1]).x;
}

double Navigator::metresPerPixel() const {
  const double depth = glm::dot(held_ - toEarthFixed(pose_.position), axesOf(pose_)[1]);
  return (pose_.orthographicHeight > 0 ? pose_.orthographicHeight : spread() * depth) / size_.y;
}

}  // namespace bdg
