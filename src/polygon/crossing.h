#pragma once

#include <compare>

#include "polygon/plane.h"

namespace bdg {

/// It runs from the end that `precedes` the other.
struct RisingEdge {
  Point low{}, high{};
};

/// Where two edges cross. The whole units are exact, and a fraction is 0 only if it truly is, so a crossing is ordered
/// exactly among vertices.
struct Crossing {
  Int y = 0;
  double yFraction = 0;
  Int x = 0;
  double xFraction = 0;

  auto operator<=>(const Crossing&) const = default;

  static Crossing at(const Point& vertex) { return {.y = vertex.y, .x = vertex.x}; }
  [[nodiscard]] Point rounded() const { return {xFraction < 0.5 ? x : x + 1, yFraction < 0.5 ? y : y + 1}; }
};

Crossing crossingOf(const RisingEdge& a, const RisingEdge& b);

/// Whether two edges that a sweep has side by side change sides before either ends.
inline bool willCross(const RisingEdge& west, const RisingEdge& east) {
  if (std::max(west.low.x, west.high.x) <= std::min(east.low.x, east.high.x)) return false;
  return precedes(west.high, east.high) ? sideOf(east.low, east.high, west.high) < 0
                                        : sideOf(west.low, west.high, east.high) > 0;
}

}  // namespace bdg
