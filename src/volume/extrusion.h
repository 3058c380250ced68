#pragma once

#include "polygon/outline.h"
#include "volume/limits.h"

namespace bdg {

/// Gives heights to a footprint of any kind, which lies within an outline.
class Extrusion {
 public:
  /// The cells under an unlimited top end at `ceiling`, in metres above the ellipsoid. It reads no ground yet.
  Extrusion(std::shared_ptr<const Outline> outline, Limits limits, double ceiling);

  [[nodiscard]] const std::shared_ptr<const Outline>& outline() const { return outline_; }
  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] double ceiling() const { return ceiling_; }

  /// The ticks that the outline reaches into, as an area.
  [[nodiscard]] Box footprint() const { return outline_->bounds().toTicks(0, 1); }

  /// As those of a `Volume`. They allow for any ground until all under the outline has been measured, and then shrink.
  [[nodiscard]] Box bounds() const;
  [[nodiscard]] Box extent() const;
  [[nodiscard]] std::pair<Position, Position> corners() const;
  [[nodiscard]] bool isMeasured() const { return heights().isMeasured; }

  /// The cells over some columns, whose own layers are ignored. Palette indexes are kept.
  [[nodiscard]] Spans cover(const Spans& columns, const Window& window, Containment containment,
                            Role role = Role::KeepOut) const;

  /// Cuts what the footprint has in a box to the limits.
  [[nodiscard]] std::optional<Part> trim(Part part) const;

  [[nodiscard]] bool holds(const Point& point, std::optional<double> height, Role role = Role::KeepOut) const {
    return limits_.holds(glm::dvec2(point) / double{kUnitsPerTick}, height, role);
  }

  /// As `holds`, if its limits are level.
  [[nodiscard]] bool holdsLevel(std::optional<double> height) const {
    const HeightRange& range = heights_.range;
    return !range.empty() && (!height || (*height >= range.bottom && *height <= range.top));
  }

  [[nodiscard]] HeightRange capped(const HeightRange& range) const {
    return {range.bottom, range.top == kUnlimited ? ceiling_ : range.top};
  }

  /// As `Volume::on`.
  [[nodiscard]] Extrusion on(const SurfacesRef& frozen) const;

  void write(ByteWriter& out) const;
  static Extrusion read(ByteReader& in);

 private:
  /// Those that it has anywhere.
  struct Heights {
    HeightRange range;
    int32_t bottom = 0, top = 0;     ///< Of its cells, in ticks.
    uint32_t revision = UINT32_MAX;  ///< Of the surfaces, when they were last looked at.
    bool isMeasured = false;
  };

  [[nodiscard]] const Heights& heights() const {
    if (!heights_.isMeasured) refresh();
    return heights_;
  }
  void refresh() const;
  void setHeights(const HeightRange& range) const;

  std::shared_ptr<const Outline> outline_;
  Limits limits_;
  double ceiling_;
  mutable Heights heights_;  ///< Only on the airspace's own surfaces, and so on the main thread, does it change.
};

}  // namespace bdg
