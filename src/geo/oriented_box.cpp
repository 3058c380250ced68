#include "geo/oriented_box.h"

#include <algorithm>
#include <limits>

namespace bdg {

OrientedBox OrientedBox::around(const Position& low, const Position& high) {
  if (high.lon - low.lon > 180) {
    // Take it to go all the way round the Earth's axis.
    const auto alongAxis = [&](double lat, double sign) {
      return sign * std::max(sign * Parallel(lat).at(low.height).y, sign * Parallel(lat).at(high.height).y);
    };
    const double radius = Parallel(std::clamp(0.0, low.lat, high.lat)).at(high.height).x;
    const double south = alongAxis(low.lat, -1);
    const double north = alongAxis(high.lat, 1);
    return {.centre = {0, 0, (south + north) / 2}, .halfSize = {radius, radius, (north - south) / 2}};
  }

  // Work as if the middle meridian were 0°. The extremes then lie on it or on a side, and at a limit of latitude,
  // the middle latitude or the equator.
  const double middleLat = (low.lat + high.lat) / 2;
  const glm::dmat3 axesAtZero = localAxes(0, middleLat);
  const glm::dvec2 side = unitCircle((high.lon - low.lon) / 2);
  Vec3 least(std::numeric_limits<double>::infinity());
  Vec3 most = -least;
  for (const double lat : {low.lat, middleLat, high.lat, std::clamp(0.0, low.lat, high.lat)}) {
    const Parallel parallel(lat);
    for (const double height : {low.height, high.height}) {
      for (const glm::dvec2 meridian : {glm::dvec2(1, 0), side}) {
        const Vec3 local = revolve(parallel.at(height), meridian) * axesAtZero;
        least = glm::min(least, local);
        most = glm::max(most, local);
      }
    }
  }
  least.x = -most.x;

  const glm::dmat3 axes = localAxes((low.lon + high.lon) / 2, middleLat);
  return {axes * (least + most) / 2.0, axes, (most - least) / 2.0};
}

std::optional<std::pair<double, double>> OrientedBox::clip(const Ray& ray) const {
  const Vec3 origin = (ray.origin - centre) * axes;
  const Vec3 direction = ray.direction * axes;
  double enter = 0;
  double leave = std::numeric_limits<double>::infinity();
  for (int axis = 0; axis < 3; ++axis) {
    if (direction[axis] == 0) {
      if (std::abs(origin[axis]) > halfSize[axis]) return std::nullopt;
      continue;
    }
    const double middle = -origin[axis] / direction[axis];
    const double half = halfSize[axis] / std::abs(direction[axis]);
    enter = std::max(enter, middle - half);
    leave = std::min(leave, middle + half);
  }
  if (enter > leave) return std::nullopt;
  return std::pair(enter, leave);
}

}  // namespace bdg
