#pragma once

// Two things that each move steadily in a plane: the first by a share u of its way, and the second by a share v.

#include <glm/vec2.hpp>
#include <span>

#include "base/intervals.h"

namespace bdg {

struct Move {
  glm::dvec2 start{}, change{};
};

/// Demands that `perU * u + perV * v` be within `range`.
struct Slab {
  double perU = 0, perV = 0;
  Interval range;
};

/// The shares of the way from `a` to `b` that are within `radius` of the origin.
Interval whileInDisc(glm::dvec2 a, glm::dvec2 b, double radius);

/// The values of u for which some v brings the two within `radius`, and meets every demand. There are at most two
/// demands. The pairs (u, v) that do so form a polygon cut by an ellipse, which is convex: hence one interval.
Interval whileNear(const Move& first, const Move& second, double radius, std::span<const Slab> demands = {});

}  // namespace bdg
