#pragma once

// GeoSOT codes (GB/T 40087-2021, clause 6.2). The cells of levels 4 to 10 are exactly those of GeoSOT levels 15, 19,
// 20, 23, 26, 29 and 32. That standard leaves the height's bits unclear, so 3D codes follow GEOVIS iBEST-DB.

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "code/cell_set.h"

namespace bdg {

/// `G` and digits from 0 to 3, or in 3D `GZ` and digits from 0 to 7. Throws for levels 1 to 3.
std::string toGeoSot(const Cell& cell);

/// Takes either letter case, spaces around the code, and the separators of G001310322-230230-310312.11. Throws for a
/// GeoSOT level that is not one of ours.
Cell parseGeoSot(std::string_view text);

/// A GeoSOT cell as databases keep it. The bits after those of its level are 0.
struct GeoSot64 {
  uint64_t code = 0;               ///< The digits of the 2D code, from the top bit.
  std::optional<uint32_t> height;  ///< The sign, degrees, minutes, seconds and ticks of the height's angle.
  int level = 0;
};

/// Throws for levels 1 to 3.
GeoSot64 toGeoSot64(const Cell& cell);

/// Adds the fewest of our cells that fill a GeoSOT cell of a level from 9 to 32: some thousands at most.
void addCellsOf(const GeoSot64& cell, std::vector<Cell>& out);

/// The compact set that fills them all.
CellKeys fromGeoSot64(size_t count, const std::function<GeoSot64(size_t)>& cellAt);

}  // namespace bdg
