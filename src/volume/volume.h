#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/bytes.h"
#include "base/intervals.h"
#include "code/cell.h"
#include "code/window.h"

namespace bdg {

class Sweep;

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

/// A piece of sky. It never changes, so threads can share it.
///
/// It lies on one stretch of longitude that starts within ±180° and may run past 180°. Boxes given to it are taken
/// as they are, without wrapping.
class Volume {
 public:
  virtual ~Volume() = default;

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

  /// The cells that stand for it in a tile of boxes. The window's step is that of a level.
  [[nodiscard]] virtual Spans drawnCells(const Window& window) const { return cover(window, Containment::Overlap); }

  /// Whether its cells have colours of their own, by `Span::paletteIndex`. It is then drawn as boxes in any style.
  [[nodiscard]] virtual bool hasPalette() const { return false; }

  /// The mark of one of its cells, as `cover` gives them.
  [[nodiscard]] virtual uint32_t paletteIndexOf(const Cell& /*cell*/) const { return 0; }

  /// Nothing only if it has no part there.
  [[nodiscard]] virtual std::optional<Part> partIn(const Box& box) const = 0;

  /// By exact geometry, with the boundary inside. The longitude is within ±180°. No height means any height.
  [[nodiscard]] virtual bool contains(double lon, double lat, std::optional<double> height) const = 0;

  /// The shares of a pass at which the aircraft touches it, or its cells of a level. The ceiling is ignored.
  [[nodiscard]] virtual Intervals contacts(const Sweep& sweep, std::optional<int> level) const = 0;

  /// Whether each part of it is there only at times of its own.
  [[nodiscard]] virtual bool moves() const { return false; }

  /// If it moves, the times within a period at which it is in a box, at any turn of the Earth.
  [[nodiscard]] virtual Intervals periodsIn(const Box& /*box*/, const Interval& /*period*/) const { return {}; }

  /// For `readVolume` in another instance of the module.
  virtual void write(ByteWriter& out) const = 0;
};

using VolumeRef = std::shared_ptr<const Volume>;

/// What `Volume::write` puts first.
enum class VolumeKind : uint8_t { Prism, Corridor, Cells };

VolumeRef readVolume(ByteReader& in);

}  // namespace bdg
