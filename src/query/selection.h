#pragma once

#include <algorithm>
#include <cmath>

#include "airspace/zone.h"

namespace bdg {

/// The zones that a query looks at, and when.
struct Selection {
  /// A time of NaN means any.
  Selection(std::vector<ZoneHandle> handles, double when)
      : leftOut(std::move(handles)), time(std::isnan(when) ? std::nullopt : std::optional(when)) {}

  std::vector<ZoneHandle> leftOut;  ///< In ascending order.
  std::optional<double> time;       ///< Milliseconds since 1970. None means any.

  [[nodiscard]] bool has(const Zone& zone) const { return !std::ranges::binary_search(leftOut, zone.handle); }
  [[nodiscard]] bool hasNow(const Zone& zone) const { return has(zone) && (!time || zone.schedule.isActiveAt(*time)); }
};

}  // namespace bdg
