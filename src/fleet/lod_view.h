#pragma once

#include <limits>
#include <memory>

#include "fleet/lod_group.h"
#include "geo/camera.h"

namespace bdg {

/// What one camera draws of a group. The levels chosen before, which hysteresis needs, are kept here.
class LodView {
 public:
  explicit LodView(std::shared_ptr<LodGroup> group) : group_(std::move(group)) {}

  [[nodiscard]] const std::shared_ptr<LodGroup>& group() const { return group_; }

  /// The instances to draw with each mesh, relative to the eye. They are valid until the next update.
  /// On a map, the camera is given on the map's axes.
  std::span<const Instances> update(const Camera& camera, Surface surface, const Exaggeration& exaggeration = {});

  /// After an update, the centre and radius of a sphere around all the instances, as they would be drawn.
  [[nodiscard]] std::pair<Vec3, double> sphere() const;

  struct Hit {
    uint32_t index;
    double distance;
  };

  /// The first instance whose box, as the last update drew it, is within two pixels of a ray.
  [[nodiscard]] std::optional<Hit> pick(const Ray& ray) const;

 private:
  /// Sizes between these are known to keep an instance at its level.
  struct Band {
    float least = std::numeric_limits<float>::infinity(), most = -1;
  };

  /// The last is for instances that have not been seen yet, and stays empty.
  static constexpr size_t kBands = LodGroup::kMostLevels + 2;

  uint8_t choose(float size, uint8_t previous);

  std::shared_ptr<LodGroup> group_;

  // Of the last update.
  std::optional<Camera> camera_;
  Surface surface_ = Surface::Globe;
  Exaggeration exaggeration_;

  std::vector<uint8_t> levels_;  ///< When each instance was last in view.
  std::array<Band, kBands> bands_;
  std::array<Instances, LodGroup::kMostLevels> batches_;
};

}  // namespace bdg
