#pragma once

#include "polygon/plane.h"
#include "volume/limits.h"

namespace bdg {

/// Gives heights to a footprint of any kind.
class Extrusion {
 public:
  /// The cells under an unlimited top end at `ceiling`, in metres above the ellipsoid.
  Extrusion(Limits limits, double ceiling) : limits_(std::move(limits)), ceiling_(ceiling) {}

  [[nodiscard]] const Limits& limits() const { return limits_; }

  /// As those of a `Volume`, for a footprint with these bounds.
  [[nodiscard]] Box boundsOver(const Rect& footprint) const;
  [[nodiscard]] Box extentOver(const Rect& footprint) const;
  [[nodiscard]] std::pair<Position, Position> cornersOver(const Rect& footprint) const;

  /// The cells over some columns, whose own layers are ignored. Marks are kept.
  [[nodiscard]] Spans cover(const Spans& columns, const Window& window, Containment containment) const;

  /// Cuts what the footprint has in a box to the limits.
  [[nodiscard]] std::optional<Part> trim(Part part) const;

  [[nodiscard]] bool holds(const Point& point, std::optional<double> height) const;

  void write(ByteWriter& out) const;
  static Extrusion read(ByteReader& in);

 private:
  [[nodiscard]] HeightRange capped(const HeightRange& range) const {
    return {range.bottom, range.top == kUnlimited ? ceiling_ : range.top};
  }
  [[nodiscard]] HeightRange rangeOver(const Rect& footprint) const {
    return limits_.over(footprint.toTicks(0, 1)).somewhere;
  }
  [[nodiscard]] HeightRange rangeOf(const Box& column, Containment containment) const;

  Limits limits_;
  double ceiling_;
};

}  // namespace bdg
