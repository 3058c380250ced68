#pragma once

#include "airspace/airspace.h"
#include "cells/cell_volume.h"
#include "flight/route.h"
#include "volume/limits.h"

namespace bdg::plan {

/// What `planRoute` is asked.
struct PlanRequest {
  std::vector<Position> stops;  ///< The start, the places on the way and the goal. Heights are above `reference`.
  Reference reference = Reference::Ellipsoid;
  Limit lower, upper;  ///< Of the aircraft itself, without its margins.
  Margins margins;
  double clearance = 0;

  Interval departure;               ///< Milliseconds since 1970. It is empty for a route without times.
  double speed = 0, climbRate = 0;  ///< Metres a second.

  std::optional<int> level;                ///< Zones are then their cells of that level.
  std::function<bool(ZoneHandle)> filter;  ///< Without one, all zones count but `costs`.
  ZoneHandle costs = kNoZone;              ///< A zone of cells.
  std::shared_ptr<const CellVolume> costCells;
  std::function<double(uint32_t cell)> valueOf;

  std::function<std::string(ZoneHandle)> idOf;  ///< For messages.

  [[nodiscard]] bool counts(ZoneHandle zone) const { return zone != costs && (!filter || filter(zone)); }
  [[nodiscard]] bool isTimed() const { return !departure.empty(); }
  /// Metres by which a zone's cells may reach past it: up or down, and half as much again to the side.
  [[nodiscard]] double cellSize() const { return level ? 1.01 * nominalMetres(stepOf(*level).x) : 0; }
  /// The size of the cells at which the search is complete, in ticks.
  [[nodiscard]] Int resolution() const { return stepOf(std::min(level.value_or(7), 9)).y; }
};

/// Throws on bad input, but for what `Route::layOut` refuses. Returns the metres from stop to stop.
double checkRequest(const PlanRequest& request);

/// A zone that is there only at times, and has been found in the way.
struct TimedZone {
  ZoneHandle zone = kNoZone;  ///< `kNoZone` stands for all the keep-in zones.
  /// The aircraft is expected at any place between these times, plus its flight straight there from the stage's start.
  Interval times;
};

/// The part of a plan from one stop to the next, with all that its search reads.
struct Stage {
  const Airspace& airspace;
  const Surfaces& surfaces;
  const PlanRequest& request;
  Position from, to;

  Interval horizon;    ///< A zone that is active for all of this time is in the way from the first search.
  double caution = 1;  ///< Multiplies the slack that is kept beyond the margins.

  std::vector<TimedZone> timedZones;
  bool hasKeepIn = false;
  bool isThorough = false;  ///< It looks for gaps that the cells of a level have narrowed to a fraction of one.
  /// The last zone that a search has met which has a schedule, but is active throughout the horizon.
  mutable ZoneHandle scheduled = kNoZone;
};

}  // namespace bdg::plan
