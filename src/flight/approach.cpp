#include "flight/approach.h"

#include <array>
#include <cmath>
#include <glm/geometric.hpp>

#include "polygon/plane.h"

namespace bdg {
namespace {

/// Convex, in (u, v).
class Region {
 public:
  [[nodiscard]] std::span<const glm::dvec2> corners() const { return {corners_.data(), size_}; }

  /// Keeps what has `dot(normal, point) <= most`.
  void clip(glm::dvec2 normal, double most) {
    const Region before = *this;
    size_ = 0;
    for (size_t i = 0; i < before.size_; ++i) {
      const glm::dvec2 a = before.corners_[i];
      const glm::dvec2 b = before.corners_[(i + 1) % before.size_];
      const double overA = glm::dot(normal, a) - most;
      const double overB = glm::dot(normal, b) - most;
      if (overA <= 0) corners_[size_++] = a;
      if ((overA <= 0) != (overB <= 0)) corners_[size_++] = a + (b - a) * (overA / (overA - overB));
    }
  }

 private:
  /// Four cuts make 8 corners. If rounding dents the region, each can add half as many again.
  std::array<glm::dvec2, 20> corners_{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  size_t size_ = 4;
};

}  // namespace

Interval whileInDisc(glm::dvec2 a, glm::dvec2 b, double radius) {
  const glm::dvec2 way = b - a;
  const double length = glm::length(way);
  if (length == 0) return glm::length(a) <= radius ? kThroughout : Interval();
  const double aside = cross(a, way) / length;
  if (std::abs(aside) > radius) return {};
  const double along = glm::dot(a, way) / length;
  const double half = std::sqrt(radius * radius - aside * aside);
  return whileWithin(along, along + length, {-half, half});
}

Interval whileNear(const Move& first, const Move& second, double radius, std::span<const Slab> demands) {
  Region region;
  for (const auto& [perU, perV, range] : demands) {
    region.clip({perU, perV}, range.high);
    region.clip({-perU, -perV}, -range.low);
  }
  const auto gapAt = [&](glm::dvec2 at) {
    return first.start - second.start + at.x * first.change - at.y * second.change;
  };

  // The least and the greatest u are on a side of the polygon, or at the two tips of the ellipse.
  Interval found;
  const std::span<const glm::dvec2> corners = region.corners();
  for (size_t i = 0; i < corners.size(); ++i) {
    const glm::dvec2 a = corners[i];
    const glm::dvec2 b = corners[(i + 1) % corners.size()];
    const Interval side = whileInDisc(gapAt(a), gapAt(b), radius);
    if (!side.empty()) found = found | Interval::around(std::lerp(a.x, b.x, side.low), std::lerp(a.x, b.x, side.high));
  }

  const double closing = cross(second.change, first.change);
  if (closing == 0) return found;
  const double length = glm::length(second.change);
  for (const double aside : {-radius, radius}) {
    const double u = (aside * length - cross(second.change, gapAt({0, 0}))) / closing;
    const double v = glm::dot(gapAt({u, 0}), second.change) / (length * length);
    const auto isMet = [&](const Slab& slab) { return slab.range.holds(slab.perU * u + slab.perV * v); };
    if (kThroughout.holds(u) && kThroughout.holds(v) && std::ranges::all_of(demands, isMet)) {
      found = found | Interval{u, u};
    }
  }
  return found;
}

}  // namespace bdg
