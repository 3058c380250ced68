#pragma once

#include "plan/flight_check.h"
#include "plan/no_route.h"

namespace bdg::plan {

/// Plans a route that passes `RouteCheck`. It reads the airspace as it goes, and so belongs to the main thread.
///
/// It first finds the way round all that is always there. With times, it then tries departures in turn. For each it
/// goes round what the flight meets, search by search, and also finds when each of those tracks is safe to fly as it
/// is. The earliest arrival wins. It throws 'no-route' with the cause, or 'search-limit'.
class Planner final : public SteppedTask {
 public:
  /// Throws on bad input.
  Planner(std::shared_ptr<const Airspace> airspace, SurfacesRef surfaces, PlanRequest request);

  /// Once it is done.
  [[nodiscard]] const Flight& flight() const { return best_; }

 private:
  using Ways = std::vector<std::vector<Position>>;

  Steps run() override;
  Steps findFirstWays();
  Steps findFirstWay(size_t stage, std::optional<size_t>& walledEnd);
  /// Throws if the aircraft cannot get from a stop straight up or down to a height.
  Steps checkStop(size_t stop, double height, bool isFree);
  Steps tryDepartures();
  /// Lowers `next` to the first later departure at which things are different.
  Steps tryDeparture(double departure, double& next);
  /// Searches anew the stages on which `flight` has conflicts, and empties `ways` if one has no way.
  Steps goRound(const Flight& flight, std::span<const Conflict> conflicts, Ways& ways);
  /// Checks a flight, and keeps it if it passes.
  Steps offer(const Flight& flight);

  [[nodiscard]] bool beats(double arrival) const;

  std::shared_ptr<const Airspace> airspace_;
  SurfacesRef surfaces_;
  PlanRequest request_;
  FlightCheck check_;
  NoRoute noRoute_;
  Interval horizon_;

  std::vector<Stage> stages_;
  Ways firstWays_;
  std::vector<double> endHeights_;  ///< Where each stage of those joins the band, and where it leaves it.
  Flight best_;
  double pace_ = 1;  ///< Flights take this many times as long as they need.
  int searchesLeft_ = 0;
  bool isSpoilt_ = false;  ///< A flight has met something that its search should have avoided.
  bool isCutShort_ = false;
  std::optional<Conflict> firstConflict_;
};

}  // namespace bdg::plan
