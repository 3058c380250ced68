#pragma once

#include <glm/vec2.hpp>

#include "base/intervals.h"

namespace bdg {

/// The most that a surface may reach between four samples: the bilinear patch, raised by a parabola along each axis.
/// Places are in shares of the square, u east and v north.
struct Envelope {
  double corner = 0, perU = 0, perV = 0, twist = 0;
  glm::dvec2 bend{0};  ///< Not negative. It adds `bend.x · u(1 − u) + bend.y · v(1 − v)`.

  [[nodiscard]] double at(double u, double v) const {
    return corner + u * (perU + bend.x * (1 - u) + twist * v) + v * (perV + bend.y * (1 - v));
  }

  /// The exact maximum, so that the maximum over any area is that of its parts.
  [[nodiscard]] double highestIn(glm::dvec2 low, glm::dvec2 high) const {
    const auto peakOf = [](double slope, double bending, double from, double to) {
      if (slope + bending * (1 - 2 * from) <= 0) return from;
      return slope + bending * (1 - 2 * to) >= 0 ? to : (slope + bending) / (2 * bending);
    };
    const auto bestU = [&](double v) { return peakOf(perU + twist * v, bend.x, low.x, high.x); };
    const auto bestV = [&](double u) { return peakOf(perV + twist * u, bend.y, low.y, high.y); };

    // On a hillside, one side of the rectangle is the higher all along.
    const double south = bestU(low.y);
    const double north = bestU(high.y);
    if (south == north) return at(south, bestV(south));

    double highest =
        std::max({at(south, low.y), at(north, high.y), at(low.x, bestV(low.x)), at(high.x, bestV(high.x))});
    if (const double roundness = 4 * bend.x * bend.y - twist * twist; roundness > 0) {
      const double u = (2 * bend.y * (perU + bend.x) + twist * (perV + bend.y)) / roundness;
      const double v = (2 * bend.x * (perV + bend.y) + twist * (perU + bend.x)) / roundness;
      highest = std::max(highest, at(std::clamp(u, low.x, high.x), std::clamp(v, low.y, high.y)));
    }
    return highest;
  }
};

/// All that a surface may be between four samples.
struct Square {
  Envelope top;
  Envelope bottom;  ///< Upside down.

  [[nodiscard]] Interval at(double u, double v) const { return {-bottom.at(u, v), top.at(u, v)}; }
  [[nodiscard]] Interval over(glm::dvec2 low, glm::dvec2 high) const {
    return {-bottom.highestIn(low, high), top.highestIn(low, high)};
  }
};

}  // namespace bdg
