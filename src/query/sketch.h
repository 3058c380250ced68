#pragma once

#include "polygon/rings.h"
#include "volume/volume.h"

namespace bdg {

/// A volume as polygons, for programs that know no others.
///
/// A prism gives its outline. Any other volume gives its columns on a lattice that is as fine as a few thousand runs of
/// them allow, and so errs by its role.
class Sketch final : public SteppedTask {
 public:
  /// Unless `isLayered`, and for a prism, there is one layer, whose heights are NaN.
  Sketch(VolumeRef volume, bool isLayered) : volume_(std::move(volume)), isLayered_(isLayered) {}

  /// For each layer: its bottom and top above the ellipsoid, and a list of polygons. Each list starts with its length.
  /// A polygon is a list of closed rings, the outer one first, and a ring one of pairs of longitude and latitude.
  [[nodiscard]] const std::vector<double>& numbers() const { return numbers_; }

 private:
  Steps run() override;
  Steps cover(Spans& spans, Int3& step) const;
  Steps addLayer(const Rings& region, double bottom, double top);
  Steps addRing(std::span<const Point> ring);

  VolumeRef volume_;
  bool isLayered_;
  std::vector<double> numbers_;
};

}  // namespace bdg
