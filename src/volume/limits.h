#pragma once

#include <limits>

#include "base/bytes.h"
#include "ground/surfaces.h"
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

  bool operator==(const Layers&) const = default;
};

/// The layers, `step` ticks thick, that belong to a finite range. A layer's centre is halfway up it in metres.
Layers layersOf(const HeightRange& range, Int step, Containment containment);

struct Limit {
  double height = 0;  ///< Metres. An upper limit may be `kUnlimited`.
  Reference reference = Reference::Ellipsoid;

  bool operator==(const Limit&) const = default;
};

/// A zone's lower and upper limit, over the airspace's surfaces. It keeps no samples.
class Limits {
 public:
  /// The same everywhere.
  explicit Limits(HeightRange range);
  /// Throws if a limit has no code, or is above a ground that there is not.
  Limits(SurfacesRef surfaces, const Limit& lower, const Limit& upper);

  [[nodiscard]] Limit lower() const { return {given_.bottom, references_[0]}; }
  [[nodiscard]] Limit upper() const { return {given_.top, references_[1]}; }

  [[nodiscard]] bool standsOnGround() const { return references_[0] == Reference::Ground && given_.bottom <= 0; }
  [[nodiscard]] bool isLevel() const { return isLevel_; }
  /// Null if it is level.
  [[nodiscard]] const SurfacesRef& surfaces() const;
  /// The one or two that its limits follow.
  void forEachSurface(auto&& visit) const {
    const auto [below, above] = datums();
    if (below.surface != nullptr) visit(*below.surface);
    if (above.surface != nullptr && above.surface != below.surface) visit(*above.surface);
  }

  /// The least `HeightField::patchSize` of those.
  [[nodiscard]] Int patchSize() const;

  /// Each limit as a surface of its own.
  [[nodiscard]] Datum floor() const { return datums()[0]; }
  [[nodiscard]] Datum roof() const { return datums()[1]; }

  struct Spread {
    HeightRange somewhere;   ///< From the lowest bottom to the highest top.
    HeightRange everywhere;  ///< From the highest bottom to the lowest top.
  };
  /// `heightsOf(surface)` gives the heights that a surface may have.
  [[nodiscard]] Spread spreadBy(auto&& heightsOf) const {
    const auto [low, high] = datums();
    const Interval below = low.surface != nullptr ? heightsOf(*low.surface) : Interval{0, 0};
    const Interval above = high.surface == low.surface ? below
                           : high.surface != nullptr   ? heightsOf(*high.surface)
                                                       : Interval{0, 0};
    return {{low.offset + below.low, high.offset + above.high}, {low.offset + below.high, high.offset + above.low}};
  }
  /// Where a surface is unknown, it may be as low or as high as any.
  [[nodiscard]] Spread over(const Box& footprint) const;

  /// Whether a height, or some height, is between them at a place in ticks. A tile that is missing there is wanted.
  [[nodiscard]] bool holds(glm::dvec2 place, std::optional<double> height, Role role) const;

  [[nodiscard]] Limits on(SurfacesRef surfaces) const { return {std::move(surfaces), lower(), upper()}; }

  /// Without the samples of its surfaces.
  void write(ByteWriter& out) const;
  static Limits read(ByteReader& in);

 private:
  /// The floor and the roof. They are not kept, since a city has limits for each building.
  [[nodiscard]] std::array<Datum, 2> datums() const;

  HeightRange given_;
  SurfacesRef surfaces_;  ///< Null if both are from the ellipsoid.
  std::array<Reference, 2> references_{};
  bool isLevel_ = true;
};

}  // namespace bdg
