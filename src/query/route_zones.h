#pragma once

#include "airspace/airspace.h"
#include "flight/indexed_route.h"

namespace bdg {

/// The zones that a route is to be checked against, as they all were at one moment.
struct RouteZones {
  struct Candidate {
    ZoneHandle handle = 0;
    VolumeRef volume;
    Schedule schedule;
  };

  /// Finds those that come near the route, or near its cells of a level. The moment is that of the last step.
  /// A caller that will leave some out needs `allKeepIns`, since any one of them forbids all the sky outside.
  Steps find(const Airspace& airspace, const IndexedRoute& route, std::optional<int> level, bool allKeepIns);

  void keepOnly(const std::function<bool(ZoneHandle)>& counts);

  std::vector<Candidate> candidates;
  bool hasKeepIns = false;
};

}  // namespace bdg
