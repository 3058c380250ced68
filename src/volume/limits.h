#pragma once

#include <limits>

#include "base/bytes.h"
#include "volume/volume.h"

namespace bdg {

inline constexpr double kUnlimited = std::numeric_limits<double>::infinity();

/// Metres above the ellipsoid. The default holds nothing.
struct HeightRange {
  double bottom = kUnlimited, top = -kUnlimited;

  bool operator==(const HeightRange&) const = default;

  [[nodiscard]] bool empty() const { return !(bottom < top); }
  HeightRange operator|(const HeightRange& other) const {
    return {std::min(bottom, other.bottom), std::max(top, other.top)};
  }
  HeightRange operator&(const HeightRange& other) const {
    return {std::max(bottom, other.bottom), std::min(top, other.top)};
  }
};

/// From `low` up to `high`.
struct Layers {
  Int low = 0, high = 0;
};

/// The layers, `step` ticks thick, that belong to a finite range. A layer's centre is halfway up it in metres.
Layers layersOf(const HeightRange& range, Int step, Containment containment);

/// A zone's lower and upper limit over a grid of square patches. On each patch both are level.
class Limits {
 public:
  /// The same everywhere.
  explicit Limits(HeightRange range) : Limits(Int{1} << 40, {Int3(0), Int3(1)}, {range}) {}

  /// `ranges` has one for each of `patches`, row by row. The outermost patches reach on without end.
  Limits(Int patchSize, const Box& patches, std::vector<HeightRange> ranges)
      : patchSize_(patchSize), patches_(patches), ranges_(std::move(ranges)) {}

  struct Spread {
    HeightRange somewhere;   ///< From the lowest bottom to the highest top.
    HeightRange everywhere;  ///< From the highest bottom to the lowest top.
  };
  [[nodiscard]] Spread over(const Box& footprint) const;

  [[nodiscard]] const HeightRange& at(Int x, Int y) const { return patch(indexOf(x, 0), indexOf(y, 1)); }

  /// The first tick past `tick`, along x (axis 0) or y, at which the limits may be different.
  [[nodiscard]] Int nextChange(Int tick, int axis) const;

  void write(ByteWriter& out) const;
  static Limits read(ByteReader& in);

 private:
  [[nodiscard]] Int indexOf(Int tick, int axis) const {
    return std::clamp(floorDiv(tick, patchSize_), patches_.low[axis], patches_.high[axis] - 1);
  }
  [[nodiscard]] const HeightRange& patch(Int x, Int y) const {
    return ranges_[static_cast<size_t>((y - patches_.low.y) * patches_.size().x + x - patches_.low.x)];
  }

  Int patchSize_;
  Box patches_;
  std::vector<HeightRange> ranges_;
};

}  // namespace bdg
