#include "flight/route.h"

#include "base/error.h"
#include "code/cell.h"
#include "flight/terrain.h"
#include "geo/geodesic.h"

namespace bdg {
namespace {

/// In the plane that touches the Earth at one end, a segment this long is true to 0.1 mm.
constexpr double kLongestSegment = 2000;
constexpr double kMostCuts = 262'144;
/// At middle latitudes, `kStray` makes segments about this long.
constexpr double kUsualSegment = 150;
constexpr double kWidestMargin = 100e3;
constexpr double kLongestFlight = 366 * 86'400e3;

void checkMargin(const char* name, double margin, double most, const char* unit) {
  if (margin >= 0 && margin <= most) return;
  fail("invalid-route", Unsaid{"problem", "out-of-range"}, Named{"name", name}, " ", Named{"value", margin},
       " is not a number of ", unit, " from ", Named{"least", 0}, " to ", Named{"most", most}, ".");
}

void checkSize(size_t fixes) {
  if (fixes <= kMostFixes) return;
  fail("too-large", Unsaid{"what", "positions"}, "The route needs more than ", Named{"limit", kMostFixes},
       " straight segments. Split it into several.");
}

void checkInput(const RouteInput& input) {
  checkMargin("horizontalMargin", input.margins.horizontal, kWidestMargin, "metres");
  checkMargin("verticalMargin", input.margins.vertical, kWidestMargin, "metres");
  checkMargin("timeMargin", input.margins.time / 1000, kLongestFlight / 1000, "seconds");
  checkMargin("clearance", input.clearance, kWidestMargin, "metres");
  const size_t count = input.positions.size() / 3;
  if (count < 2)
    fail("invalid-route", Unsaid{"problem", "too-few"}, "A route needs ", Named{"least", 2},
         " positions or more, and this has ", Named{"count", count}, ".");
  checkSize(count);
  if (!input.times.empty() && input.times.back() - input.times.front() > kLongestFlight) {
    fail("invalid-time", Unsaid{"what", "days"}, "The route's times span more than ", Named{"limit", 366},
         " days, which is the limit.");
  }
}

Fix waypointOf(const RouteInput& input, size_t index) {
  const Position position{input.positions[3 * index], input.positions[3 * index + 1], input.positions[3 * index + 2]};
  try {
    checkLonLat(position.lon, position.lat);
    checkHeight(position.height, "Height");
  } catch (const Error& error) {
    fail(error.code(), "Position ", Named{"index", index}, ": ", error);
  }
  if (input.times.empty()) return {.position = position, .given = position.height};
  if (index > 0 && input.times[index] < input.times[index - 1]) {
    fail("invalid-time", Unsaid{"problem", "out-of-order"}, "Time ", Named{"index", index}, " is earlier than time ",
         index - 1, ".");
  }
  return {.position = position, .time = input.times[index], .given = position.height};
}

/// Appends the fixes of one leg, after its first.
class LegCutter {
 public:
  LegCutter(const Fix& start, const Fix& end, double azimuth, std::vector<Fix>& fixes)
      : start_(start), end_(end), line_(start.position.lon, start.position.lat, azimuth), fixes_(fixes) {}

  /// Up to a share of the leg.
  void cutTo(double share) { extendTo(share == 1 ? end_ : at(std::lerp(start_.distance, end_.distance, share))); }

 private:
  [[nodiscard]] Fix at(double distance) const {
    const double share = (distance - start_.distance) / (end_.distance - start_.distance);
    Position position = line_.at(distance - start_.distance);
    position.height = std::lerp(start_.position.height, end_.position.height, share);
    return {position, distance, std::lerp(start_.time, end_.time, share), position.height};
  }

  /// Halves the segment until its middle, by longitude and latitude, is on the geodesic.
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

Steps cutInto(Route& route, RouteInput input, double spacing) {
  checkInput(input);
  route = {{}, input.margins, !input.times.empty(), input.reference, input.clearance};
  std::vector<Bearing> legs;
  legs.reserve(input.positions.size() / 3 - 1);
  double length = 0;
  for (size_t i = 1; i < input.positions.size() / 3; ++i) {
    const Position from = waypointOf(input, i - 1).position;
    const std::optional<Bearing> bearing = bearingBetween(from, waypointOf(input, i).position);
    if (!bearing) {
      fail("invalid-route", Unsaid{"problem", "round-the-earth"}, "Positions ", i - 1, " and ", Named{"index", i},
           " are on opposite sides of the Earth, so the way between them is unclear. Add a position.");
    }
    length += legs.emplace_back(*bearing).distance;
    co_yield 150;
  }

  spacing = std::min(std::max(spacing, length / kMostCuts), kLongestSegment);
  const double expected = static_cast<double>(legs.size()) + 1 + length / std::min(spacing, kUsualSegment);
  route.fixes.reserve(static_cast<size_t>(std::min<double>(expected, kMostFixes + 1)));
  Fix start = route.fixes.emplace_back(waypointOf(input, 0));
  for (size_t i = 0; i < legs.size(); ++i) {
    Fix end = waypointOf(input, i + 1);
    end.distance = start.distance + legs[i].distance;
    LegCutter cutter(start, end, legs[i].azimuth, route.fixes);
    const auto cuts = static_cast<int>(std::max(std::ceil(legs[i].distance / spacing), 1.0));
    for (int cut = 1; cut <= cuts; ++cut) {
      const size_t before = route.fixes.size();
      cutter.cutTo(1.0 * cut / cuts);
      co_yield 200 * static_cast<double>(route.fixes.size() - before);
    }
    start = end;
  }
}

}  // namespace

Route Route::along(const RouteInput& input, double spacing) {
  Route route;
  cutInto(route, input, spacing).finish();
  return route;
}

Steps Route::layOut(RouteInput input, const Surfaces& surfaces) {
  const Datum datum = surfaces.datumOf(input.reference);
  if (input.clearance > 0) std::ignore = surfaces.datumOf(Reference::Ground);
  co_yield cutInto(*this, input,
                   datum.surface != nullptr ? nominalMetres(datum.surface->spacing()) / 2 : kLongestSegment);
  co_yield liftOnto(fixes, datum);
}

}  // namespace bdg
