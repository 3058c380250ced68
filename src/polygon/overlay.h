#pragma once

#include <functional>
#include <optional>

#include "polygon/arrangement.h"

namespace bdg {

/// Rings with their arrangement, out of whose faces a region can be chosen.
struct Overlay {
  /// More meetings than this among some rings' edges are refused.
  static constexpr size_t kMostMeetings = 1'000'000;

  explicit Overlay(Rings given) : rings(std::move(given)) {}

  /// First puts every vertex that is all but on an edge into that edge, so that shared borders leave no cracks.
  /// With a `patience`, a number of meetings, it may leave the arrangement incomplete. Without one it throws.
  Steps build(std::optional<size_t> patience = std::nullopt);

  /// Adds to `region` the boundary of the faces that `isChosen`, which is asked by index.
  Steps trace(const std::function<bool(uint32_t)>& isChosen, Rings& region) const;

  Rings rings;
  Arrangement arrangement;
  BlockList<int> windings;  ///< How often the rings go anticlockwise round each face.

 private:
  Steps weld();
};

/// Leaves the region round which the rings wind at least `times` in all.
Steps keepWound(Rings& rings, int times = 1);

}  // namespace bdg
