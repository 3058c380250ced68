#pragma once

// Exact geometry in the plane of longitude and latitude.

#include <algorithm>
#include <glm/ext/vector_int2_sized.hpp>

#include "code/lattice.h"

namespace bdg {

/// Vertices are held in units of about 0.1 µm. Grid lines, the centres of cells, and degrees with up to nine
/// decimals are all whole numbers of them, and every coordinate still fits a double exactly.
inline constexpr Int kUnitsPerTick = 156'250;

using Point = glm::i64vec2;

inline constexpr Int kUnitsPerTurn = kFullTurn * kUnitsPerTick;

inline double unitsToDegrees(Int units) { return static_cast<double>(units) / (kDegree * kUnitsPerTick); }

/// Only the double nearest a grid line lands on that line.
inline Int toUnits(double degrees) {
  const double nearest = std::nearbyint(degrees * (kDegree * kUnitsPerTick));
  const auto units = static_cast<Int>(nearest);
  if (std::nearbyint(nearest * (1.0 / kUnitsPerTick)) * kUnitsPerTick != nearest) return units;
  const double line = unitsToDegrees(units);
  return units + static_cast<int>(degrees > line) - static_cast<int>(degrees < line);
}

inline Position positionAt(const Point& point) { return {unitsToDegrees(point.x), unitsToDegrees(point.y), 0}; }

/// From south to north, and then from west to east.
inline bool precedes(const Point& a, const Point& b) { return a.y < b.y || (a.y == b.y && a.x < b.x); }

/// A position within ±180°, at each turn of the Earth at which a volume may hold it.
inline std::array<Point, 3> turnsOf(double lon, double lat) {
  const Point point(toUnits(lon), toUnits(lat));
  const Point turn(kUnitsPerTurn, 0);
  return {point, point + turn, point - turn};
}

/// In units. It includes all four of its sides.
struct Rect {
  Point low{}, high{};

  [[gnu::always_inline]] static Rect around(const Point& a, const Point& b) { return Rect{a, a} | Rect{b, b}; }
  static Rect under(const Box& ticks) { return {Point(ticks.low) * kUnitsPerTick, Point(ticks.high) * kUnitsPerTick}; }

  [[gnu::always_inline]] Rect operator|(const Rect& other) const {
    return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
            {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
  }
  Rect operator&(const Rect& other) const { return {glm::max(low, other.low), glm::min(high, other.high)}; }
  [[nodiscard, gnu::always_inline]] bool touches(const Rect& other) const {
    return low.x <= other.high.x && low.y <= other.high.y && high.x >= other.low.x && high.y >= other.low.y;
  }
  [[nodiscard]] bool contains(const Rect& other) const {
    return low.x <= other.low.x && low.y <= other.low.y && high.x >= other.high.x && high.y >= other.high.y;
  }
  /// Whether it shares a point with `other` that is not on one of `other`'s sides.
  [[nodiscard]] bool passesInside(const Rect& other) const {
    return low.x < other.high.x && low.y < other.high.y && high.x > other.low.x && high.y > other.low.y;
  }
  [[nodiscard]] Point centre() const { return low + (high - low) / Int{2}; }
  [[nodiscard]] Rect grown(Int by) const { return {low - by, high + by}; }

  /// The ticks that it reaches into, between two heights.
  [[nodiscard]] Box toTicks(Int bottom, Int top) const {
    return {{floorDiv(low.x, kUnitsPerTick), floorDiv(low.y, kUnitsPerTick), bottom},
            {ceilDiv(high.x, kUnitsPerTick), ceilDiv(high.y, kUnitsPerTick), top}};
  }
};

/// In doubles, so only where its sign need not be exact. For that there is `sideOf`.
inline double cross(glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; }

__extension__ using Wide = __int128;

inline Wide exactCross(const Point& a, const Point& b) { return Wide{a.x} * b.y - Wide{a.y} * b.x; }

/// 1 if `p` is to the left of the line from `a` to `b`, -1 if to the right, and 0 if on it. It is exact.
inline int sideOf(const Point& a, const Point& b, const Point& p) {
  // Rounding never swaps two numbers, so doubles answer unless it has made them equal.
  const double left = static_cast<double>(b.x - a.x) * static_cast<double>(p.y - a.y);
  const double right = static_cast<double>(b.y - a.y) * static_cast<double>(p.x - a.x);
  if (left != right) return left > right ? 1 : -1;
  if (std::abs(left) < 0x1p53) return 0;
  const Wide exact = exactCross(b - a, p - a);
  return static_cast<int>(exact > 0) - static_cast<int>(exact < 0);
}

/// 1 if an edge runs south past a point's latitude, and -1 if north.
inline int fallOf(const Point& from, const Point& to, const Point& point) {
  return static_cast<int>(to.y <= point.y) - static_cast<int>(from.y <= point.y);
}

/// What an edge adds to the winding round a point, if it passes to its west.
inline int windingOf(const Point& from, const Point& to, const Point& point) {
  const int fall = fallOf(from, to, point);
  return fall != 0 && sideOf(from, to, point) == fall ? fall : 0;
}

/// Whether a point is on a segment, or off it by no more than rounding explains: some 0.4 µm.
inline bool isAlong(const Point& a, const Point& b, const Point& p) {
  constexpr double kRounding = 3;
  if (!Rect::around(a, b).touches({p, p})) return false;
  const glm::dvec2 run(b - a);
  return std::abs(cross(run, p - a)) <= kRounding * (std::abs(run.x) + std::abs(run.y));
}

/// The whole numbers on either side of a fraction. They are equal if it is whole.
struct Bracket {
  Int floor = 0, ceil = 0;
};

inline Bracket bracket(Int value, Int step) { return {floorDiv(value, step), ceilDiv(value, step)}; }

/// A segment that does not run downward, made ready for finding where it passes given values of y.
class Slope {
 public:
  Slope(const Point& a, const Point& b)
      : low_(a.y <= b.y ? a : b),
        high_(a.y <= b.y ? b : a),
        run_(a.y == b.y ? 0 : static_cast<double>(b.x - a.x) / static_cast<double>(b.y - a.y)) {}

  [[nodiscard]] const Point& low() const { return low_; }
  [[nodiscard]] const Point& high() const { return high_; }

  /// `(x - origin) / step` at a y within the segment, exactly. Doubles answer unless it is within a hair of whole.
  [[nodiscard]] Bracket at(Int y, Int step, Int origin = 0) const {
    const double x = static_cast<double>(low_.x - origin) + static_cast<double>(y - low_.y) * run_;
    const double nearest = std::nearbyint(x / static_cast<double>(step));
    const double miss = x - nearest * static_cast<double>(step);
    const auto line = static_cast<Int>(nearest);
    constexpr double kHair = 4;
    const int side = std::abs(miss) > kHair ? (miss > 0 ? 1 : -1) : sideOf(low_, high_, {origin + line * step, y});
    return {side < 0 ? line - 1 : line, side > 0 ? line + 1 : line};
  }

  /// The columns of width `step` whose inside the segment passes between two values of y: `floor` up to `ceil`.
  [[nodiscard]] Bracket between(Int bottom, Int top, Int step) const {
    const Bracket from = low_.y >= bottom ? bracket(low_.x, step) : at(bottom, step);
    const Bracket to = high_.y <= top ? bracket(high_.x, step) : at(top, step);
    return {std::min(from.floor, to.floor), std::max(from.ceil, to.ceil)};
  }

 private:
  Point low_, high_;
  double run_;
};

}  // namespace bdg
