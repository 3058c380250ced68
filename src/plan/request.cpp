#include "plan/request.h"

#include "base/error.h"
#include "geo/geodesic.h"

namespace bdg::plan {
namespace {

constexpr size_t kMostStops = 1000;
constexpr double kHighestLatitude = 85;
constexpr double kLongestStage = 500e3, kWidestMargin = 1000;
constexpr double kLongestWait = 31 * 86'400e3;

void checkRate(const char* name, double rate) {
  if (rate >= 0.01 && rate <= 1000) return;
  fail("invalid-route", Unsaid{"problem", "out-of-range"}, Named{"name", name}, " ", Named{"value", rate},
       " is not a number of metres a second from ", Named{"least", 0.01}, " to ", Named{"most", 1000}, ".");
}

}  // namespace

double checkRequest(const PlanRequest& request) {
  if (request.stops.size() > kMostStops + 2)
    fail("too-large", Unsaid{"what", "positions"}, "via has more than ", Named{"limit", kMostStops}, " positions.");
  if (std::max(request.margins.horizontal, request.margins.vertical) > kWidestMargin) {
    fail("too-large", Unsaid{"what", "margin"}, "A planned route's margins may be ", Named{"limit", kWidestMargin},
         " m at most.");
  }
  checkHeight(request.lower.height, "The lower limit");
  checkHeight(request.upper.height, "The upper limit");
  if (request.isTimed()) {
    checkRate("speed", request.speed);
    checkRate("climbRate", request.climbRate);
    if (request.departure.high - request.departure.low > kLongestWait) {
      fail("too-large", Unsaid{"what", "days"}, "latestDeparture is more than ", Named{"limit", 31},
           " days after departure.");
    }
  }
  double length = 0;
  for (size_t i = 0; i < request.stops.size(); ++i) {
    const Position& stop = request.stops[i];
    checkLonLat(stop.lon, stop.lat);
    if (std::abs(stop.lat) > kHighestLatitude) {
      fail("invalid-position", Unsaid{"problem", "out-of-range"}, Unsaid{"name", "latitude"},
           Unsaid{"least", -kHighestLatitude}, "Latitude ", Named{"value", stop.lat}, " is past ",
           Named{"most", kHighestLatitude}, "°, where no route is planned.");
    }
    const double metres =
        i == 0 ? 0 : bearingBetween(request.stops[i - 1], stop).value_or(Bearing{0, kUnlimited}).distance;
    if (metres > kLongestStage) {
      fail("too-large", Unsaid{"what", "kilometres"}, "Two positions are more than ",
           Named{"limit", kLongestStage / 1000}, " km apart. Put some between them, in via.");
    }
    length += metres;
  }
  return length;
}

}  // namespace bdg::plan
