#pragma once

#include "geo/oriented_box.h"

namespace bdg {

/// Heights as a renderer draws them, when it stretches its terrain.
struct Exaggeration {
  double scale = 1;
  double relativeHeight = 0;  ///< The one that stays where it is.

  bool operator==(const Exaggeration&) const = default;

  [[nodiscard]] double apply(double height) const { return height + (height - relativeHeight) * (scale - 1); }
  [[nodiscard]] double undo(double drawn) const { return drawn + (drawn - relativeHeight) * (1 / scale - 1); }

  /// A box that holds what was in this one.
  [[nodiscard]] OrientedBox apply(OrientedBox box) const {
    if (scale == 1) return box;
    const double height = heightOf(box.centre);
    const double rise = apply(height) - height;
    const double spread = std::abs(scale - 1) * (box.halfSize.z + sagOf(2 * box.radius()));
    // What rises moves outward too, and all the more the wider it is.
    const double widening = std::min(box.radius() / kPolarRadius, 1.0) * 2 * (std::abs(rise) + spread);
    box.centre += box.axes[2] * rise;
    box.halfSize += Vec3(widening, widening, widening + spread);
    return box;
  }
};

}  // namespace bdg
