#pragma once

#include "polygon/outline.h"
#include "volume/extrusion.h"

namespace bdg {

/// All that lies over a polygon, between two limits.
class Prism final : public Volume {
 public:
  /// The cells under an unlimited top end at `ceiling`, in metres above the ellipsoid.
  Prism(std::shared_ptr<const Outline> outline, Limits limits, double ceiling, Role role = Role::KeepOut)
      : Volume(role), extrusion_(std::move(outline), std::move(limits), ceiling) {}
  Prism(Extrusion extrusion, Role role) : Volume(role), extrusion_(std::move(extrusion)) {}

  [[nodiscard]] const std::shared_ptr<const Outline>& outline() const { return extrusion_.outline(); }
  [[nodiscard]] const Limits& limits() const { return extrusion_.limits(); }
  [[nodiscard]] const Extrusion& extrusion() const { return extrusion_; }

  [[nodiscard]] Box bounds() const override { return extrusion_.bounds(); }
  [[nodiscard]] Box extent() const override { return extrusion_.extent(); }
  [[nodiscard]] std::pair<Position, Position> corners() const override { return extrusion_.corners(); }
  [[nodiscard]] Spans cover(const Window& window, Containment containment) const override;
  [[nodiscard]] std::optional<Part> partIn(const Box& box) const override;
  [[nodiscard]] bool contains(double lon, double lat, std::optional<double> height) const override;
  [[nodiscard]] const Surfaces* surfaces() const override { return limits().surfaces().get(); }
  void forEachExtrusion(const Box& area, const std::function<void(const Extrusion&)>& visit) const override;
  [[nodiscard]] VolumeRef on(const SurfacesRef& frozen) const override;

  /// What its outline has in a box, whatever the heights.
  [[nodiscard]] std::optional<Part> footprintIn(const Box& box) const;

  void write(ByteWriter& out) const;
  static VolumeRef read(ByteReader& in);

 private:
  Extrusion extrusion_;
};

}  // namespace bdg
