#pragma once

#include "view/ray_walk.h"
#include "view/tile_trees.h"

namespace bdg {

struct Hit {
  ZoneRef zone;  ///< Null for a cell of the empty grid.
  Cell cell;
  double distance = 0;  ///< Metres along the ray.
  uint32_t paletteIndex = 0;
  bool isOnSlice = false;
};

/// Finds the cells that a ray meets in a view's picture.
///
/// Boxes of standalone zones are taken as they are drawn. All else is found from the zones themselves, at the view's
/// level, so it is the same from any distance.
class Picker {
 public:
  /// The ray ends after `length` metres.
  Picker(const ViewOptions& options, const CullFrustums& frustums, const Ray& ray, double length);

  /// A cell of each zone: those of the slice first, and otherwise the nearest first. Among equals, the smallest zone's.
  [[nodiscard]] std::vector<Hit> pick(const Airspace& airspace, const ShownZones& shown,
                                      std::span<ZoneTree* const> trees) const;

 private:
  [[nodiscard]] std::optional<std::pair<double, double>> clip(const Box& box) const;
  [[nodiscard]] std::optional<Hit> pickExactly(const ZoneRef& zone, const ShownZones& shown) const;
  [[nodiscard]] std::optional<Hit> pickOnSlice(const ZoneRef& zone, const Volume& volume) const;
  void addEmptyGrid(const Airspace& airspace, const ShownZones& shown, std::vector<Hit>& hits) const;
  void pickBoxes(const DrawTile& tile, std::optional<Hit>& first) const;

  const ViewOptions& options_;
  const CullFrustums& frustums_;
  SceneRay ray_;
  double length_;
};

}  // namespace bdg
