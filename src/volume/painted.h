#pragma once

#include "volume/volume.h"

namespace bdg {

/// A volume whose cells have colours of their own, by `Span::paletteIndex`. It is drawn as boxes in any style.
class PaintedVolume : public Volume {
 public:
  using Volume::Volume;

  /// The cells that stand for it in a tile of boxes. The window's step is that of a level.
  [[nodiscard]] virtual Spans drawnCells(const Window& window) const = 0;

  /// Of one of its cells, as `cover` gives them.
  [[nodiscard]] virtual uint32_t paletteIndexOf(const Cell& cell) const = 0;
};

/// Null if it is all of one colour.
inline const PaintedVolume* asPainted(const Volume& volume) { return dynamic_cast<const PaintedVolume*>(&volume); }

inline Spans drawnCells(const Volume& volume, const Window& window) {
  const PaintedVolume* painted = asPainted(volume);
  return painted ? painted->drawnCells(window) : volume.cover(window, Containment::Overlap);
}

}  // namespace bdg
