#pragma once

#include <limits>
#include <span>
#include <vector>

#include "base/intervals.h"

namespace bdg {

inline constexpr double kForever = std::numeric_limits<double>::infinity();
inline constexpr double kWeek = 7 * 86'400e3;

/// Milliseconds, with both ends included.
struct Period {
  double start = -kForever, end = kForever;

  bool operator==(const Period&) const = default;
};

struct ActiveWindow {
  Period period;  ///< Since 1970, UTC.
  /// If there are any, only these count. Each is since 1970 too, and returns every week before and after.
  std::vector<Period> weekly;

  bool operator==(const ActiveWindow&) const = default;
};

/// When a zone is active.
struct Schedule {
  std::vector<ActiveWindow> windows;  ///< None means always.

  bool operator==(const Schedule&) const = default;

  /// For each window: how many numbers follow, its start and end, and those of each of its weekly hours.
  static Schedule unpack(std::span<const double> times);

  [[nodiscard]] bool isActiveAt(double time) const;

  [[nodiscard]] bool isAlways() const;

  /// It is then active at no time outside a period.
  void clipTo(const Interval& period);

  /// Its active times within a finite period.
  [[nodiscard]] Intervals activeIn(const Interval& period) const;
};

}  // namespace bdg
