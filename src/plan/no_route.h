#pragma once

#include "plan/request.h"
#include "query/route_check.h"

namespace bdg::plan {

/// Each method throws 'no-route', with one cause. Stops are counted as in the request.
struct NoRoute {
  [[noreturn]] void atStop(size_t stop, const Conflict& conflict, bool isOnVerticalLeg) const;
  [[noreturn]] void noRoom(size_t stop) const;
  /// `scheduled` is a zone with a schedule that the search took as always there, if there was one.
  [[noreturn]] void walledIn(size_t stop, size_t other, ZoneHandle scheduled) const;
  [[noreturn]] void tooLittleTime(const Conflict& conflict) const;

  const Airspace& airspace;
  const PlanRequest& request;
};

}  // namespace bdg::plan
