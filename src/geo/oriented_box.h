#pragma once

#include <optional>
#include <utility>

#include "geo/ellipsoid.h"

namespace bdg {

/// The points `origin + t * direction` for t ≥ 0. `direction` has length 1.
struct Ray {
  Vec3 origin{}, direction{};

  [[nodiscard]] Vec3 at(double t) const { return origin + t * direction; }
};

struct OrientedBox {
  Vec3 centre{};
  glm::dmat3 axes{1};  ///< Orthonormal columns.
  Vec3 halfSize{};

  /// A box on local east, north and up that holds all between two corners, the Earth's curve included.
  /// `high.lon` is east of `low.lon`, and so may be past 180.
  static OrientedBox around(const Position& low, const Position& high);

  /// 0 for a point inside.
  [[nodiscard]] double distanceTo(const Vec3& point) const {
    return glm::length(glm::max(glm::abs((point - centre) * axes) - halfSize, 0.0));
  }

  /// Half the box's extent along a direction of length 1.
  [[nodiscard]] double reachAlong(const Vec3& direction) const {
    return glm::dot(glm::abs(direction * axes), halfSize);
  }

  [[nodiscard]] double radius() const { return glm::length(halfSize); }

  /// `index` is 0 to 7.
  [[nodiscard]] Vec3 corner(int index) const {
    const Vec3 side((index & 1) != 0 ? 1 : -1, (index & 2) != 0 ? 1 : -1, (index & 4) != 0 ? 1 : -1);
    return centre + axes * (side * halfSize);
  }

  /// The distances along the ray between which it is inside.
  [[nodiscard]] std::optional<std::pair<double, double>> clip(const Ray& ray) const;
};

}  // namespace bdg
