#pragma once

#include "plan/flight.h"

namespace bdg::plan {

/// Checks flights as `checkRoute` does, and finds when they could leave instead.
class FlightCheck {
 public:
  /// By how many milliseconds a flight must be put off, if its track stays as it is.
  struct Delays {
    double clear = 0;             ///< To be clear of everything.
    double changed = kUnlimited;  ///< For the first of its conflicts to have passed.
  };

  FlightCheck(const Airspace& airspace, SurfacesRef surfaces, const PlanRequest& request)
      : airspace_(airspace), surfaces_(std::move(surfaces)), request_(request) {}

  /// Given a `horizon`, it heeds only what is in the way for all of that time.
  Steps run(const Flight& flight, Interval horizon = {});

  // Of the last run.
  [[nodiscard]] const std::vector<Conflict>& conflicts() const { return conflicts_; }
  [[nodiscard]] bool hasKeepIns() const { return zones_.hasKeepIns; }
  /// Whether a conflict could be gone at another time within the horizon.
  [[nodiscard]] bool mayPass(const Conflict& conflict, const Interval& horizon) const;

  /// The safe intervals of SIPP (Phillips and Likhachev, 2011), for a whole track at once: the aircraft waits only on
  /// the ground. Delays past `most` are not looked into.
  Steps findDelays(double most, Delays& delays);

 private:
  Steps check(RouteZones zones, std::vector<Conflict>& conflicts);
  /// Each adds the delays at which the route meets a zone.
  Steps addMeetings(const IndexedRoute& other, double most, Intervals& unsafe) const;
  Steps addVisits(const RouteZones::Candidate& zone, double most, Intervals& unsafe);
  [[nodiscard]] double untilKeepInOpens(double time, double most) const;

  const Airspace& airspace_;
  SurfacesRef surfaces_;
  const PlanRequest& request_;
  IndexedRoute route_;
  RouteZones zones_;
  std::vector<Conflict> conflicts_;
};

}  // namespace bdg::plan
