#include "polygon/circle.h"

#include "base/error.h"
#include "code/cell.h"
#include "geo/geodesic.h"

namespace bdg {

Rings circleAround(double lon, double lat, double radius) {
  if (lon > 180 && lon <= 360) lon -= 360;
  checkLonLat(lon, lat);
  if (!(radius > 0 && radius <= kLargestRadius)) {
    fail("invalid-geometry", "The radius ", radius, " is not a number of metres above 0 and up to ", kLargestRadius,
         ".");
  }

  constexpr double kTolerance = 0.05;
  const double sides = std::clamp(std::ceil(std::numbers::pi * std::sqrt(radius / (2 * kTolerance))), 32.0, 4096.0);
  // An edge cuts inside the circle as a chord does, and bends as well, being straight in longitude and latitude.
  const double side = 2 * std::numbers::pi * radius / sides;
  const double farthestLat = std::min(std::abs(lat) + radius / kPolarRadius / kRadiansPerDegree, 89.9);
  const double bend = 2 * sagOf(side) * std::tan(farthestLat * kRadiansPerDegree);
  const double outer = (radius + bend) / std::cos(std::numbers::pi / sides) + 1e-4;

  const auto size = static_cast<uint32_t>(sides);
  std::vector<double> lonLat;
  for (uint32_t i = 0; i < size; ++i) {
    const Position vertex = Geodesic(lon, lat, 360.0 * i / sides).at(outer);
    lonLat.insert(lonLat.end(), {vertex.lon, vertex.lat});
  }
  RingsBuilder builder(std::array{size}, std::array{1U});
  builder.add(lonLat);
  return builder.finish();
}

}  // namespace bdg
