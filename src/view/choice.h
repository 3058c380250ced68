#pragma once

#include <algorithm>

#include "view/cull_frustums.h"
#include "view/options.h"
#include "view/requests.h"

namespace bdg {

/// What one choice of the tiles to draw is made for, and with.
struct Choice {
  const ViewOptions& options;
  const CullFrustums& frustums;
  TileKeys& keys;
  Requests& requests;
  Stamp stamp, previous;
  bool isMoving;

  /// What is there already counts as this much nearer, so that near ties are not settled anew by each sway of the
  /// camera.
  static constexpr double kIncumbentMetres = 2, kIncumbentShare = 1.1;

  [[nodiscard]] double distanceTo(const OrientedBox& box, bool isIncumbent) const {
    return frustums.distanceTo(box) - (isIncumbent ? kIncumbentMetres : 0);
  }

  /// Of replacing cells of this size: how large they look.
  static double priorityOf(double cellMetres, double distance, bool isIncumbent) {
    return cellMetres / (std::max(distance, 0.0) + kIncumbentMetres) * (isIncumbent ? kIncumbentShare : 1);
  }

  [[nodiscard]] bool isHeldBack(int level) const { return isMoving && options.deferredLevels[level]; }
};

/// How far a choice has come.
struct Progress {
  bool isWaiting = false;    ///< For workers.
  bool isPacing = false;     ///< It has left work for the next frame.
  bool isDeferring = false;  ///< It has left work for when the camera rests.
  bool wantsGround = false;
  uint32_t generated = 0, cacheHits = 0;

  Progress operator+(const Progress& other) const {
    return {isWaiting || other.isWaiting,     isPacing || other.isPacing,  isDeferring || other.isDeferring,
            wantsGround || other.wantsGround, generated + other.generated, cacheHits + other.cacheHits};
  }
};

}  // namespace bdg
