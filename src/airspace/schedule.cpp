#include "airspace/schedule.h"

#include <algorithm>
#include <cmath>

namespace bdg {

bool Schedule::isActiveAt(double time) const {
  const auto returnsNow = [&](const Period& hours) {
    return time - std::floor((time - hours.start) / kWeek) * kWeek <= hours.end;
  };
  return windows.empty() || std::ranges::any_of(windows, [&](const ActiveWindow& window) {
           return time >= window.period.start && time <= window.period.end &&
                  (window.weekly.empty() || std::ranges::any_of(window.weekly, returnsNow));
         });
}

}  // namespace bdg
