#include "plan/flight.h"

#include "geo/geodesic.h"
#include "plan/area.h"

namespace bdg::plan {
namespace {

/// Milliseconds. A leg is split where slowing all of it for its steepest slope would lose more than this.
constexpr double kLongestDawdle = 10e3;

class Timer {
 public:
  Timer(const PlanRequest& request, const Surfaces& surfaces, double pace, Flight& flight)
      : request_(request), surfaces_(surfaces), pace_(pace), flight_(flight) {}

  Steps fly(Position from, Position to) {
    const double length = bearingBetween(from, to).value_or(Bearing()).distance;
    const double rise = std::abs(to.height - from.height);
    const double least = 1000 * std::max(std::hypot(length, rise) / request_.speed, rise / request_.climbRate);
    if (request_.reference != Reference::Ground || length < 1) co_return arrive(to, least);

    Flight leg;
    leg.append(from);
    leg.append(to);
    Route route;
    co_yield route.layOut(leg.inputFor(request_), surfaces_);
    const std::vector<Fix>& fixes = route.fixes;

    // A run of segments takes as many milliseconds a metre as the slowest of them.
    size_t first = 0;
    double slowest = 0;
    double needed = 0;
    const auto lengthTo = [&](size_t end) { return fixes[end].distance - fixes[first].distance; };
    for (size_t i = 1; i < fixes.size(); ++i) {
      const Fix& last = fixes[i - 1];
      const double metres = fixes[i].distance - last.distance;
      // Where the ground bends, it is steeper than its chord.
      const double climb =
          std::abs(fixes[i].position.height - last.position.height) + 2 * std::max(last.dip, last.bulge);
      const double own = std::max(least / length, 1000 * climb / metres / request_.climbRate);
      if (i > first + 1 && std::max(slowest, own) * lengthTo(i) > 1.1 * (needed + own * metres) + kLongestDawdle) {
        arrive({std::remainder(last.position.lon, 360), last.position.lat, last.given}, slowest * lengthTo(i - 1));
        first = i - 1;
        slowest = needed = 0;
      }
      slowest = std::max(slowest, own);
      needed += own * metres;
      co_yield 5;
    }
    arrive(to, slowest * lengthTo(fixes.size() - 1));
  }

 private:
  void arrive(const Position& position, double milliseconds) {
    flight_.append(position);
    flight_.times.push_back(flight_.times.back() + std::ceil(pace_ * milliseconds));
  }

  const PlanRequest& request_;
  const Surfaces& surfaces_;
  double pace_;
  Flight& flight_;
};

}  // namespace

void Flight::delay(double milliseconds) {
  for (double& time : times) time += milliseconds;
  for (double& time : stageTimes) time += milliseconds;
  cruise = {cruise.low + milliseconds, cruise.high + milliseconds};
}

Steps joinStages(std::span<const std::vector<Position>> stages, const PlanRequest& request, const Surfaces& surfaces,
                 double pace, Flight& flight) {
  flight = {};
  flight.append(stages[0][0]);
  if (request.isTimed()) flight.times = {request.departure.low};
  Timer timer(request, surfaces, pace, flight);
  for (const std::vector<Position>& stage : stages) {
    if (request.isTimed()) flight.stageTimes.push_back(flight.times.back());
    for (size_t i = 1; i < stage.size(); ++i) {
      if (!request.isTimed()) {
        flight.append(stage[i]);
        continue;
      }
      const double start = flight.times.back();
      co_yield timer.fly(stage[i - 1], stage[i]);
      if (toPlace(stage[i - 1]) != toPlace(stage[i]))
        flight.cruise = flight.cruise | Interval{start, flight.times.back()};
      co_yield 300;
    }
  }
}

}  // namespace bdg::plan
