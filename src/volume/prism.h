#pragma once

#include "polygon/outline.h"
#include "volume/extrusion.h"

namespace bdg {

/// All that lies over a polygon, between two limits.
class Prism final : public Volume {
 public:
  /// The cells under an unlimited top end at `ceiling`, in metres above the ellipsoid.
  Prism(std::shared_ptr<const Outline> outline, Limits limits, double ceiling)
      : Prism(std::move(outline), Extrusion(std::move(limits), ceiling)) {}
  Prism(std::shared_ptr<const Outline> outline, Extrusion extrusion, Role role = Role::KeepOut);

  [[nodiscard]] const std::shared_ptr<const Outline>& outline() const { return outline_; }
  [[nodiscard]] const Extrusion& extrusion() const { return extrusion_; }

  [[nodiscard]] Box bounds() const override { return bounds_; }
  [[nodiscard]] Box extent() const override { return extent_; }
  [[nodiscard]] std::pair<Position, Position> corners() const override;
  [[nodiscard]] Spans cover(const Window& window, Containment containment) const override;
  [[nodiscard]] std::optional<Part> partIn(const Box& box) const override;
  [[nodiscard]] bool contains(double lon, double lat, std::optional<double> height) const override;

  void write(ByteWriter& out) const;
  static VolumeRef read(ByteReader& in);

 private:
  [[nodiscard]] std::optional<Part> footprintIn(const Box& box) const;

  std::shared_ptr<const Outline> outline_;
  Extrusion extrusion_;
  Box bounds_, extent_;
};

}  // namespace bdg
