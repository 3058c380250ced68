#pragma once

#include <memory>

#include "geo/camera.h"
#include "view/lod_group.h"

namespace bdg {

/// What one camera draws of a group. The levels chosen before, which hysteresis needs, are kept here.
class LodView {
 public:
  explicit LodView(std::shared_ptr<LodGroup> group) : group_(std::move(group)) {}

  [[nodiscard]] const std::shared_ptr<LodGroup>& group() const { return group_; }

  /// The instances to draw with each mesh, relative to the eye. They are valid until the next update.
  /// On a map, the camera is given on the map's axes.
  std::span<const Instances> update(const Camera& camera, Surface surface);

 private:
  std::shared_ptr<LodGroup> group_;
  std::vector<uint8_t> levels_;  ///< When each instance was last in view.
  std::vector<double> sizes_;
  std::array<Instances, LodGroup::kMostLevels> batches_;
};

}  // namespace bdg
