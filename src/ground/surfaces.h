#pragma once

#include "ground/store.h"

namespace bdg {

/// What a height is measured from. `Sea` is mean sea level.
// Shared with web/.
enum class Reference : uint8_t { Ellipsoid, Sea, Ground };

/// What the caller says of its model of the ground.
struct GroundModel {
  std::optional<double> level;  ///< Its height, if that is the same everywhere.
  bool isAboveSea = false;      ///< Its heights are from sea level, and not from the ellipsoid.
  bool hasSeaBed = false;
  bool hasCoarseModel = false;  ///< Coarse samples come from another model, and are not those of finer tiles.
  double spacing = 30;          ///< Metres.

  /// Whether `heightOf` would use the sea level.
  [[nodiscard]] bool needsSeaLevel(double given) const;
  /// Above the ellipsoid. It `isVoid` if no land is like that.
  [[nodiscard]] double heightOf(double given, double seaLevel) const;
};

/// A reference, in metres above the ellipsoid: `offset`, plus `surface` if it is not level.
struct Datum {
  double offset = 0;
  const HeightField* surface = nullptr;
};

/// An airspace's sea level and ground, which all its zones, routes and views share.
///
/// The airspace's own grow as samples come, and belong to the main thread. Other threads get frozen copies.
class Surfaces {
 public:
  /// `geoid` is the height of sea level, if that is the same everywhere.
  Surfaces(std::optional<double> geoid, const std::optional<GroundModel>& ground);
  Surfaces(const Surfaces&) = delete;
  Surfaces& operator=(const Surfaces&) = delete;

  [[nodiscard]] bool hasGround() const { return datums_[static_cast<size_t>(Reference::Ground)].has_value(); }
  /// Throws for the ground if there is none.
  [[nodiscard]] Datum datumOf(Reference reference) const;
  /// For a reference that it is known to have.
  [[nodiscard]] Datum knownDatum(Reference reference) const {
    const Recipe& datum = *datums_[static_cast<size_t>(reference)];  // NOLINT(bugprone-unchecked-optional-access)
    return {datum.offset, datum.surface ? &surfaces_[*datum.surface] : nullptr};
  }

  /// These are null for a surface that is level or frozen. Level ground that follows the sea has none of its own.
  [[nodiscard]] SurfaceStore* geoidStore() const { return surfaces_[0].store(); }
  [[nodiscard]] SurfaceStore* groundStore() const { return surfaces_[1].store(); }
  [[nodiscard]] const GroundModel& groundModel() const { return live_->model; }
  [[nodiscard]] bool isFrozen() const { return !live_; }

  /// Whether something has found a tile missing since the wanted ones were last taken.
  [[nodiscard]] bool isWanting() const;

  /// Whether any samples had been dropped when it was frozen.
  [[nodiscard]] bool hasDropped() const { return hasDropped_; }

  /// Goes up whenever samples come.
  [[nodiscard]] uint32_t revision() const { return surfaces_[0].revision() + surfaces_[1].revision(); }
  [[nodiscard]] bool hasChangedSince(const Surfaces& frozen, const Box& area) const;

  [[nodiscard]] std::shared_ptr<const Surfaces> frozenOver(const Box& area) const;

  /// As much as columns `step` ticks wide need in an area.
  void write(ByteWriter& out, const Box& area, Int step) const;
  static std::shared_ptr<const Surfaces> read(ByteReader& in);

  Surfaces() = default;

 private:
  struct Recipe {
    double offset = 0;
    std::optional<uint8_t> surface;
  };
  struct Live {
    GroundModel model;
    std::array<std::optional<SurfaceStore>, 2> stores;
  };

  std::array<std::optional<Recipe>, 3> datums_{Recipe()};
  std::array<HeightField, 2> surfaces_;  ///< The geoid, and the ground.
  std::unique_ptr<Live> live_;
  bool hasDropped_ = false;
};

using SurfacesRef = std::shared_ptr<const Surfaces>;

}  // namespace bdg
