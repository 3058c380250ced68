#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/bytes.h"
#include "base/intervals.h"
#include "code/cell.h"
#include "code/window.h"

namespace bdg {

class Extrusion;
class Surfaces;

/// Whether one must stay out of a volume or in it. Every approximation grows the first kind, and shrinks the second.
enum class Role : uint8_t { KeepOut, KeepIn };

/// The cells of row `y` from column `x0` up to `x1`, and from layer `z0` up to `z1`.
struct Span {
  Int y = 0, x0 = 0, x1 = 0, z0 = 0, z1 = 0;
  uint32_t paletteIndex = 0;  ///< Which colour of the zone's palette they take.
  bool isFinal = false;       ///< They are drawn as they are, and never replaced by their children.

  bool operator==(const Span&) const = default;

  [[nodiscard]] Box cells() const { return {{x0, y, z0}, {x1, y + 1, z1}}; }
  [[nodiscard]] Int count() const { return (x1 - x0) * (z1 - z0); }
};

/// Row by row from the south. No two spans share a cell, but several may share a column. In a cover, those that do
/// have a gap between them.
using Spans = std::vector<Span>;

/// What a volume has in a box.
struct Part {
  Box bounds;
  bool isSolid = false;  ///< If set, the volume reaches into every tick of `bounds`.
};

/// A piece of sky. It never changes, so threads can share it. But one that follows the airspace's ground gives safe
/// answers where that is unknown, and better ones later: see `volume/ground_needs.h`.
///
/// It lies on one stretch of longitude that starts within ±180° and may run past 180°. Boxes given to it are taken
/// as they are, without wrapping.
class Volume {
 public:
  explicit Volume(Role role = Role::KeepOut) : role_(role) {}
  virtual ~Volume() = default;

  [[nodiscard]] Role role() const { return role_; }

  /// Which cells are its own, unless the caller says otherwise.
  [[nodiscard]] Containment containment() const {
    return role_ == Role::KeepIn ? Containment::Inside : Containment::Overlap;
  }

  /// The box around its level-10 cells. It is empty if there are none.
  [[nodiscard]] virtual Box bounds() const = 0;

  /// As `bounds`, with what has no cells: the polar caps, and the sky above the ceiling.
  [[nodiscard]] virtual Box extent() const { return bounds(); }

  [[nodiscard]] bool isUnlimited() const { return extent().high.z == kHeightLimit; }

  /// Queries ignore the ceiling. This brings what a box of whole cells has above it down to the top layer of cells.
  [[nodiscard]] Box underCeiling(Box box, const Int3& step) const;

  /// Its lowest and highest corner, for users: not rounded to ticks where the volume knows better.
  [[nodiscard]] virtual std::pair<Position, Position> corners() const {
    return {toPosition(bounds().low), toPosition(bounds().high)};
  }

  /// Its cells in a window. Counts, codes, tiles and queries by level all read this, so they cannot disagree.
  [[nodiscard]] virtual Spans cover(const Window& window, Containment containment) const = 0;

  /// Nothing only if it has no part there.
  [[nodiscard]] virtual std::optional<Part> partIn(const Box& box) const = 0;

  /// By exact geometry, with the boundary inside. The longitude is within ±180°. No height means any height.
  /// Where there is doubt, it errs by its role.
  [[nodiscard]] virtual bool contains(double lon, double lat, std::optional<double> height) const = 0;

  /// Null unless it follows the ground or the geoid.
  [[nodiscard]] virtual const Surfaces* surfaces() const { return nullptr; }

  /// Its parts that do. It may leave out those that are not over an area, at any turn of the Earth.
  virtual void forEachExtrusion(const Box& /*area*/, const std::function<void(const Extrusion&)>& /*visit*/) const {}

  /// If it has such parts, a copy that follows a frozen copy of their surfaces.
  [[nodiscard]] virtual std::shared_ptr<const Volume> on(const std::shared_ptr<const Surfaces>& /*frozen*/) const {
    return nullptr;
  }

 private:
  Role role_;
};

using VolumeRef = std::shared_ptr<const Volume>;

/// For `Steps`, with what is done beside it. The first time, one that follows the ground has to look at that.
inline double costOfExtent(const Volume& volume) { return volume.surfaces() == nullptr ? 20 : 300; }

}  // namespace bdg
