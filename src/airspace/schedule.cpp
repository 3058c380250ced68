#include "airspace/schedule.h"

#include <algorithm>
#include <cmath>

#include "base/sort.h"

namespace bdg {

Schedule Schedule::unpack(std::span<const double> times) {
  Schedule schedule;
  for (size_t size = 0; !times.empty(); times = times.subspan(1 + size)) {
    size = static_cast<size_t>(times[0]);
    ActiveWindow& window = schedule.windows.emplace_back(ActiveWindow{{times[1], times[2]}});
    for (size_t i = 3; i < size; i += 2) window.weekly.push_back({times[i], times[i + 1]});
  }
  return schedule;
}

bool Schedule::isActiveAt(double time) const {
  const auto returnsNow = [&](const Period& hours) {
    return time - std::floor((time - hours.start) / kWeek) * kWeek <= hours.end;
  };
  return windows.empty() || std::ranges::any_of(windows, [&](const ActiveWindow& window) {
           return time >= window.period.start && time <= window.period.end &&
                  (window.weekly.empty() || std::ranges::any_of(window.weekly, returnsNow));
         });
}

bool Schedule::isAlways() const {
  return windows.empty() || std::ranges::any_of(windows, [](const ActiveWindow& window) {
           return window.weekly.empty() && window.period.start == -kForever && window.period.end == kForever;
         });
}

void Schedule::clipTo(const Interval& period) {
  if (windows.empty()) windows.emplace_back();
  for (ActiveWindow& window : windows) {
    window.period = {std::max(window.period.start, period.low), std::min(window.period.end, period.high)};
  }
}

Intervals Schedule::activeIn(const Interval& period) const {
  if (windows.empty()) return Intervals(period);
  std::vector<Interval> parts;
  for (const ActiveWindow& window : windows) {
    const Interval open = period & Interval{window.period.start, window.period.end};
    if (open.empty()) continue;
    if (window.weekly.empty()) parts.push_back(open);
    for (const Period& hours : window.weekly) {
      for (auto week = static_cast<int64_t>(std::ceil((open.low - hours.end) / kWeek));; ++week) {
        const double shift = static_cast<double>(week) * kWeek;
        if (hours.start + shift > open.high) break;
        parts.push_back(open & Interval{hours.start + shift, hours.end + shift});
      }
    }
  }
  // In order, each is added at the end.
  sortBy(parts, &Interval::low);
  Intervals active;
  for (const Interval& part : parts) active.add(part);
  return active;
}

}  // namespace bdg
