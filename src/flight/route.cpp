#include "flight/route.h"

#include "base/error.h"
#include "code/cell.h"
#include "geo/geodesic.h"

namespace bdg {
namespace {

/// In the plane that touches the Earth at one end, a piece this long is true to 0.1 mm.
constexpr double kLongestPiece = 2000;
constexpr double kMostSamples = 131'072;
constexpr double kWidestMargin = 100e3;
constexpr double kLongestFlight = 366 * 86'400e3;

void checkMargin(const char* name, double margin, double most, const char* unit) {
  if (margin >= 0 && margin <= most) return;
  fail("invalid-route", name, " ", margin, " is not a number of ", unit, " from 0 to ", most, ".");
}

void checkSize(size_t fixes) {
  if (fixes <= Route::kMostFixes) return;
  fail("too-large", "The route needs more than ", Route::kMostFixes, " straight pieces. Split it into several.");
}

std::vector<Fix> waypointsOf(const RouteInput& route) {
  const size_t count = route.positions.size() / 3;
  if (count < 2) fail("invalid-route", "A route needs 2 positions or more, and this has ", count, ".");
  checkSize(count);
  std::vector<Fix> waypoints;
  for (size_t i = 0; i < count; ++i) {
    const Position position{route.positions[3 * i], route.positions[3 * i + 1], route.positions[3 * i + 2]};
    try {
      checkLonLat(position.lon, position.lat);
      checkHeight(position.height, "Height");
    } catch (const Error& error) {
      fail(error.code(), "Position ", i, ": ", error.what());
    }
    const double time = route.times.empty() ? 0 : route.times[i];
    if (i > 0 && time < waypoints.back().time) fail("invalid-time", "Time ", i, " is earlier than time ", i - 1, ".");
    waypoints.push_back({.position = position, .time = time, .isWaypoint = true});
  }
  if (waypoints.back().time - waypoints.front().time > kLongestFlight) {
    fail("invalid-time", "The route's times span more than 366 days, which is the limit.");
  }
  return waypoints;
}

/// Appends the fixes of one leg, after its first.
class LegCutter {
 public:
  LegCutter(const Fix& start, const Fix& end, double azimuth, std::vector<Fix>& fixes)
      : start_(start), end_(end), line_(start.position.lon, start.position.lat, azimuth), fixes_(fixes) {}

  void cut(double spacing) {
    const auto pieces = static_cast<int>(std::max(std::ceil((end_.distance - start_.distance) / spacing), 1.0));
    for (int i = 1; i < pieces; ++i) extendTo(at(std::lerp(start_.distance, end_.distance, 1.0 * i / pieces)));
    extendTo(end_);
  }

 private:
  [[nodiscard]] Fix at(double distance) const {
    const double share = (distance - start_.distance) / (end_.distance - start_.distance);
    Position position = line_.at(distance - start_.distance);
    position.height = std::lerp(start_.position.height, end_.position.height, share);
    return {position, distance, std::lerp(start_.time, end_.time, share)};
  }

  /// Halves the piece until its middle, by longitude and latitude, is on the geodesic.
  void extendTo(Fix next) {
    const Fix last = fixes_.back();
    next.position.lon += 360 * std::round((last.position.lon - next.position.lon) / 360);
    if (next.distance - last.distance > kStray) {
      const Fix middle = at((last.distance + next.distance) / 2);
      const Position straight{(last.position.lon + next.position.lon) / 2, (last.position.lat + next.position.lat) / 2};
      const Position curved{middle.position.lon, middle.position.lat};
      if (glm::distance(toEarthFixed(straight), toEarthFixed(curved)) > 0.8 * kStray) {
        extendTo(middle);
        return extendTo(next);
      }
    }
    fixes_.push_back(next);
    checkSize(fixes_.size());
  }

  const Fix &start_, &end_;
  Geodesic line_;
  std::vector<Fix>& fixes_;
};

}  // namespace

Route Route::along(const RouteInput& route, double spacing) {
  checkMargin("horizontalMargin", route.margins.horizontal, kWidestMargin, "metres");
  checkMargin("verticalMargin", route.margins.vertical, kWidestMargin, "metres");
  checkMargin("timeMargin", route.margins.time / 1000, kLongestFlight / 1000, "seconds");
  std::vector<Fix> waypoints = waypointsOf(route);

  std::vector<double> azimuths;
  for (size_t i = 1; i < waypoints.size(); ++i) {
    const std::optional<Bearing> bearing = bearingBetween(waypoints[i - 1].position, waypoints[i].position);
    if (!bearing) {
      fail("invalid-route", "Positions ", i - 1, " and ", i,
           " are on opposite sides of the Earth, so the way between them is unclear. Add a position.");
    }
    waypoints[i].distance = waypoints[i - 1].distance + bearing->distance;
    azimuths.push_back(bearing->azimuth);
  }

  spacing = std::min(std::max(spacing, waypoints.back().distance / kMostSamples), kLongestPiece);
  Route course{{waypoints.front()}, route.margins, !route.times.empty()};
  for (size_t i = 0; i < azimuths.size(); ++i) {
    LegCutter(waypoints[i], waypoints[i + 1], azimuths[i], course.fixes).cut(spacing);
  }
  return course;
}

void Route::liftBy(std::span<const double> surface) {
  const auto length = [&](size_t segment) { return fixes[segment + 1].distance - fixes[segment].distance; };
  const auto slope = [&](size_t segment) { return (surface[segment + 1] - surface[segment]) / length(segment); };
  for (size_t i = 0; i < fixes.size(); ++i) {
    fixes[i].position.height += surface[i];
    if (fixes[i].isWaypoint) continue;
    const double curvature = 2 * (slope(i) - slope(i - 1)) / (length(i) + length(i - 1));
    for (const size_t segment : {i - 1, i}) {
      float& allowance = curvature > 0 ? fixes[segment].dip : fixes[segment].bulge;
      allowance = std::max(allowance, static_cast<float>(std::abs(curvature) * length(segment) * length(segment) / 4));
    }
  }
}

}  // namespace bdg
