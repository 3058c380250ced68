#include "geo/map_projection.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/matrix_access.hpp>

namespace bdg {
namespace {

/// The radius of MapLibre's Earth.
constexpr double kRadius = 6371008.8;
constexpr double kTurn = 2 * std::numbers::pi;
/// All airspace lies between these heights.
constexpr double kLowest = -450, kHighest = 1e5;
/// Metres to which a level line of sight is followed.
constexpr double kFarthest = 2e6;
/// Radians by which chords may stray from a line of sight, as seen from the eye: under a pixel.
constexpr double kStray = 4e-4;

/// From Earth-fixed axes.
constexpr glm::dmat3 kToSphereAxes(0, 0, 1, 1, 0, 0, 0, 1, 0);

Vec3 transform(const glm::dmat4& matrix, const Vec3& point) { return matrix * glm::dvec4(point, 1); }

Vec3 onSphere(const Vec3& point) {
  return kToSphereAxes * revolve(unitCircle(point.y), unitCircle(point.x)) * (1 + point.z / kRadius);
}

/// The longitude of the same meridian that is nearest to `near`.
double unwrap(double lon, double near) { return lon - 360 * std::round((lon - near) / 360); }

}  // namespace

MapProjection::MapProjection(const WebMap& map)
    : Projection(map.size),
      map_(map),
      heightScale_(map.exaggeration > 0 ? map.exaggeration : 1),
      planeMetres_(kTurn * kRadius * unitCircle(map.centre.lat).x) {
  const glm::dmat4 fromClip = glm::inverse(map.toClip);
  const bool isFlat = map.globeness == 0;
  const double unitsPerMetre =
      glm::length(Vec3((fromClip * (isFlat ? map.fromPlane : map.fromSphere))[0])) / (isFlat ? planeMetres_ : kRadius);
  // The last row is set, since `toClip` may have been rounded to floats.
  const auto toMetres = [&](const glm::dmat4& matrix) {
    return glm::row(fromClip * matrix / unitsPerMetre, 3, glm::dvec4(0, 0, 0, 1));
  };
  if (map.globeness < 1) toPlane_ = glm::inverse(fromPlane_ = toMetres(map.fromPlane));
  if (map.globeness > 0) toSphere_ = glm::inverse(fromSphere_ = toMetres(map.fromSphere));
  toClip_ = glm::scale(map.toClip, Vec3(unitsPerMetre));
  far_ = map.far / unitsPerMetre;

  const double eyeHeight = map.exaggeration > 0 ? 0 : std::max(toMap(Vec3(0)).z, 0.0);
  uniforms_ = {static_cast<float>(map.globeness), static_cast<float>(heightScale_), static_cast<float>(eyeHeight)};
  // Some GPUs put the globe hundreds of metres out. That is allowed for while buildings are too small to matter.
  if (!isFlat && unitsPerMetre < 0.15) uniforms_.surfaceError = static_cast<float>(std::min(0.1 * eyeHeight, 1000.0));
  westmost_ = eastmost_ = toPlane_[3].x;
  for (const glm::dvec2 corner : {glm::dvec2(0, 0), {0, 1}, {1, 0}, {1, 1}}) {
    const double x = transform(toPlane_, rayAt(corner * size_).at(far_)).x;
    westmost_ = std::min(westmost_, x), eastmost_ = std::max(eastmost_, x);
  }
  if (!map.hasWorldCopies) westmost_ = 0, eastmost_ = 1;
  fitCamera();
}

Vec3 MapProjection::onPlane(const MapPoint& point) const {
  const double northing = std::asinh(std::tan(std::clamp(point.y, -89.999, 89.999) * kRadiansPerDegree));
  return {point.x / 360 + 0.5, 0.5 - northing / kTurn, point.z / planeMetres_};
}

Vec3 MapProjection::toEye(const MapPoint& point) const {
  return glm::mix(transform(fromPlane_, onPlane(point)), transform(fromSphere_, onSphere(point)), map_.globeness);
}

MapProjection::MapPoint MapProjection::toMap(const Vec3& seen) const {
  MapPoint point;
  if (map_.globeness < 0.5) {
    const Vec3 flat = transform(toPlane_, seen);
    point = {360 * (flat.x - 0.5), std::atan(std::sinh(kTurn * (0.5 - flat.y))) / kRadiansPerDegree,
             flat.z * planeMetres_};
  } else {
    const Vec3 round = transform(toSphere_, seen);
    point = {unwrap(std::atan2(round.x, round.z) / kRadiansPerDegree, map_.centre.lon),
             std::atan2(round.y, std::hypot(round.x, round.z)) / kRadiansPerDegree, (glm::length(round) - 1) * kRadius};
  }
  // A blend has no inverse in closed form: Newton's method, for as long as it gains.
  for (int round = 0; round < 4 && map_.globeness > 0 && map_.globeness < 1; ++round) {
    const Vec3 now = toEye(point);
    const glm::dmat3 steps(1e-5, 0, 0, 0, 1e-5, 0, 0, 0, 1);
    const glm::dmat3 changes(toEye(point + steps[0]) - now, toEye(point + steps[1]) - now,
                             toEye(point + steps[2]) - now);
    const MapPoint next = point + steps * glm::inverse(changes) * (seen - now);
    if (!(glm::distance(toEye(next), seen) < glm::distance(now, seen))) break;
    point = next;
  }
  return point;
}

Vec3 MapProjection::toEarth(const Vec3& seen) const {
  const MapPoint point = toMap(seen);
  return toEarthFixed({point.x, point.y, point.z / heightScale_ + map_.centre.height});
}

double MapProjection::depthOf(const Position& onMap) const {
  return -toEye({unwrap(onMap.lon, map_.centre.lon), onMap.lat, onMap.height}).z;
}

double MapProjection::reachOf(const Ray& ray) const {
  const double lowest = toMapHeight(kLowest), highest = toMapHeight(kHighest);
  const double climb = (glm::dmat3(toPlane_) * ray.direction).z * planeMetres_;
  const double overPlane = ((climb < 0 ? lowest : highest) - toPlane_[3].z * planeMetres_) / climb;

  const Vec3 eye = toSphere_[3], direction = glm::dmat3(toSphere_) * ray.direction;
  const double nearest = -glm::dot(eye, direction) / glm::dot(direction, direction);
  const double miss = glm::length(eye + nearest * direction);
  const auto halfChord = [&](double height) {
    return std::sqrt(std::max(std::pow(1 + height / kRadius, 2) - miss * miss, 0.0)) / glm::length(direction);
  };
  const bool lands = nearest > 0 && halfChord(lowest) > 0;
  const double overSphere = lands ? nearest - halfChord(lowest) : nearest + halfChord(highest);

  const auto within = [&](double depth) { return depth > 1 ? std::min(depth, std::max(far_, kFarthest)) : 1; };
  return std::lerp(within(overPlane), within(overSphere), map_.globeness);
}

/// On the Earth the sides of the map's frustum are curved, so the camera is opened until it holds points along them.
void MapProjection::fitCamera() {
  const Ray middle = rayAt(size_ / 2.0);
  const double step = std::max(reachOf(middle) / 1000, 1.0);
  camera_.position = toEarth(Vec3(0));
  const auto toward = [&](const Ray& ray) { return glm::normalize(toEarth(ray.at(step)) - camera_.position); };
  camera_.direction = toward(middle);
  camera_.up =
      glm::normalize(glm::cross(glm::cross(camera_.direction, toward(rayAt({size_.x / 2, 0}))), camera_.direction));

  std::vector<Vec3> border;
  for (const double along : {0.0, 0.25, 0.5, 0.75}) {
    for (const glm::dvec2 share : {glm::dvec2(along, 0), {1, along}, {1 - along, 1}, {0, 1 - along}}) {
      const Ray ray = rayAt(share * size_);
      const double reach = std::min(reachOf(ray), far_);
      for (const double part : {1.0, 0.75, 0.5, 0.2, 0.01}) border.push_back(toEarth(ray.at(part * reach)));
    }
  }

  const glm::dvec2 own = glm::dvec2(rayAt({size_.x, 0}).direction - middle.direction);
  const auto open = [&](glm::dvec2 half) {
    camera_.width = size_.y * half.x / half.y, camera_.height = size_.y, camera_.fovY = 2 * std::atan(half.y);
  };
  const glm::dmat3 turn = toView();
  glm::dvec2 half = own;
  for (const Vec3& point : border) {
    const Vec3 seen = turn * (point - camera_.position);
    half = glm::max(half, 1.02 * glm::abs(glm::dvec2(seen)) / std::max(-seen.z, 1e-9));
  }
  open(half);

  // A plane has no horizon, and an exaggerated globe has a farther one.
  const Frustum frustum(camera_);
  const auto isHidden = [&](const Vec3& point) { return frustum.test({.centre = point}) == Visibility::Hidden; };
  const bool hasTrueHorizon = map_.globeness == 1 && heightScale_ <= 1;
  camera_.seesAll = half.y > 2 * heightScale_ * own.y || (!hasTrueHorizon && std::ranges::any_of(border, isHidden));
  if (camera_.seesAll) open(own);
}

bool MapProjection::isOutOfView(const Vec3& seen, double radius) const {
  const glm::dmat3 rows = glm::transpose(glm::dmat3(toClip_));
  const Vec3 w(0, 0, toClip_[2][3]);
  return std::ranges::any_of(std::array{w + rows[0], w - rows[0], w + rows[1], w - rows[1]},
                             [&](const Vec3& inward) { return glm::dot(glm::normalize(inward), seen) < -radius; });
}

void MapProjection::place(const Vec3& origin, double radius, std::vector<Placement>& placements) const {
  const auto [lon, lat, height] = toPosition(origin);
  const bool isOneWorld = map_.globeness == 0 && !map_.hasWorldCopies;
  const MapPoint point(isOneWorld ? lon : unwrap(lon, map_.centre.lon), lat, toMapHeight(height));
  const glm::dvec2 parallel = unitCircle(lat);
  const double fromAxis = std::hypot(origin.x, origin.y);
  const double meridian = kEquatorialRadius * (1 - kEccentricitySquared) /
                          std::pow(1 - kEccentricitySquared * parallel.y * parallel.y, 1.5);

  placements.clear();
  Placement placement;
  placement.bearings = {unitCircle(lon), parallel};
  placement.radii = {fromAxis, meridian + height, point.z};
  placement.fromSphere = glm::dmat4x3(glm::translate(fromSphere_, onSphere(point)) *
                                      glm::dmat4(kToSphereAxes * localAxes(lon, lat) / kRadius));

  const Vec3 flat = onPlane(point);
  const double halfWidth = radius < fromAxis ? std::asin(radius / fromAxis) / kTurn : 0.5;
  const double stretch = 1.02 * std::max(heightScale_, planeMetres_ / kTurn / std::max(fromAxis - radius, 1.0));
  const int copies = map_.globeness > 0 ? 0 : 4;
  for (int copy = -copies; copy <= copies; ++copy) {
    const Vec3 at = flat + Vec3(copy, 0, 0);
    if (copy != 0 && (at.x + halfWidth <= westmost_ || at.x - halfWidth >= eastmost_)) continue;
    // The second term is for the Earth's curve, which the plane takes out.
    const double reach = stretch * radius * (1 + radius / kRadius);
    if (map_.globeness == 0 && isOutOfView(transform(fromPlane_, at), reach)) continue;
    placement.fromPlane =
        glm::dmat4x3(glm::scale(glm::translate(fromPlane_, at), Vec3(1 / kTurn, -1 / kTurn, 1 / planeMetres_)));
    placements.push_back(placement);
  }
}

std::vector<Vec3> MapProjection::lineOfSight(glm::dvec2 pixel, double depth) const {
  const Ray ray = rayAt(pixel);
  std::vector<Vec3> line{camera_.position};
  addChords(ray, 0, std::min(depth, reachOf(ray)), 7, line);
  return line;
}

void MapProjection::addChords(const Ray& ray, double from, double to, int splits, std::vector<Vec3>& line) const {
  const double middle = (from + to) / 2;
  const Vec3 end = toEarth(ray.at(to));
  const Vec3 aside = glm::cross(toEarth(ray.at(middle)) - line.back(), glm::normalize(end - line.back()));
  // Near the eye, a first chord strays by four times its middle's share of its length.
  if (splits == 0 || glm::length(aside) * std::max(heightScale_, 1.0) < kStray * middle / 2) return line.push_back(end);
  addChords(ray, from, middle, splits - 1, line);
  addChords(ray, middle, to, splits - 1, line);
}

}  // namespace bdg
