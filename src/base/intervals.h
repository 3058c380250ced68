#pragma once

// Stretches of a line: of time, of height, or of the way along a route.

#include <algorithm>
#include <limits>
#include <vector>

namespace bdg {

/// It includes both ends. The default holds nothing.
struct Interval {
  double low = std::numeric_limits<double>::infinity(), high = -std::numeric_limits<double>::infinity();

  static Interval around(double a, double b) { return {std::min(a, b), std::max(a, b)}; }

  bool operator==(const Interval&) const = default;

  [[nodiscard]] bool empty() const { return !(low <= high); }
  [[nodiscard]] bool holds(double value) const { return low <= value && value <= high; }
  [[nodiscard]] Interval grown(double by) const { return {low - by, high + by}; }

  Interval operator&(const Interval& other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
  /// The least interval that holds both.
  Interval operator|(const Interval& other) const {
    if (empty()) return other;
    return other.empty() ? *this : Interval{std::min(low, other.low), std::max(high, other.high)};
  }
};

/// From the start of something to its end, in shares of it.
inline constexpr Interval kThroughout{0, 1};

/// The shares of a steady change from `from` to `to` at which the value is within `range`.
inline Interval whileWithin(double from, double to, const Interval& range) {
  if (range.empty()) return {};
  if (from == to) return range.holds(from) ? kThroughout : Interval();
  return Interval::around((range.low - from) / (to - from), (range.high - from) / (to - from)) & kThroughout;
}

/// A union of intervals, kept in order and apart.
class Intervals {
 public:
  Intervals() = default;
  explicit Intervals(const Interval& only) { add(only); }

  [[nodiscard]] auto begin() const { return parts_.begin(); }
  [[nodiscard]] auto end() const { return parts_.end(); }
  [[nodiscard]] bool empty() const { return parts_.empty(); }
  [[nodiscard]] Interval hull() const { return empty() ? Interval() : parts_.front() | parts_.back(); }

  void add(Interval more);
  void add(const Intervals& more);

  [[nodiscard]] bool covers(const Interval& other) const;
  [[nodiscard]] bool covers(const Intervals& other) const;
  Intervals operator&(const Intervals& other) const;

 private:
  std::vector<Interval> parts_;
};

/// The stretches of `whole` that lie outside some intervals, each with its two ends.
std::vector<Interval> gapsIn(const Intervals& intervals, const Interval& whole);

}  // namespace bdg
