#pragma once

#include "plan/request.h"
#include "query/route_check.h"

namespace bdg::plan {

/// A route that may be the answer.
struct Flight {
  std::vector<double> positions;   ///< lon, lat, height, lon, ….
  std::vector<double> times;       ///< Whole milliseconds. There are none if the request has none.
  std::vector<double> stageTimes;  ///< When each stage starts.
  Interval cruise;                 ///< The times between the vertical legs at its two ends.

  void append(const Position& position) {
    positions.insert(positions.end(), {position.lon, position.lat, position.height});
  }
  void delay(double milliseconds);

  [[nodiscard]] RouteInput inputFor(const PlanRequest& request) const {
    return {positions, times, request.margins, request.reference, request.clearance};
  }
};

/// Joins stages into a flight that leaves at the earliest departure. Each leg is flown as fast as the speed and the
/// rate of climb allow, and where the route follows the ground, that rate is kept on its slopes too.
/// Each then takes `pace` times as long.
Steps joinStages(std::span<const std::vector<Position>> stages, const PlanRequest& request, const Surfaces& surfaces,
                 double pace, Flight& flight);

}  // namespace bdg::plan
