#pragma once

#include "code/cell.h"
#include "tiles/tile.h"
#include "view/draw_tile.h"

namespace bdg {

struct Hit {
  ZoneRef zone;
  Cell cell;
  double distance = 0;  ///< Metres along the ray.
  uint32_t paletteIndex = 0;
};

inline void keepNearer(std::optional<Hit>& first, const std::optional<Hit>& other) {
  if (other && (!first || other->distance < first->distance)) first = other;
}

/// The first box of a draw tile that the ray meets, as a cell of the draw tile's level.
std::optional<Hit> pickBox(const DrawTile& drawTile, const Ray& ray);

/// The first cell of the view's level that the ray enters. From inside the zone it is the last before the ray leaves,
/// or the one at which it meets the slice.
std::optional<Hit> pickShell(const ZoneRef& zone, const TileSpec& spec, const Ray& ray);

}  // namespace bdg
