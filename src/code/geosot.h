#pragma once

// GeoSOT codes (GB/T 40087-2021, clause 6.2). The cells of levels 4 to 10 are exactly those of GeoSOT levels 15, 19,
// 20, 23, 26, 29 and 32. That standard leaves the height's bits unclear, so 3D codes follow GEOVIS iBEST-DB.

#include <string>
#include <string_view>

#include "code/cell.h"

namespace bdg {

/// `G` and digits from 0 to 3, or in 3D `GZ` and digits from 0 to 7. Throws for levels 1 to 3.
std::string toGeoSot(const Cell& cell);

/// Takes either letter case, spaces around the code, and the separators of G001310322-230230-310312.11. Throws for a
/// GeoSOT level that is not one of ours.
Cell parseGeoSot(std::string_view text);

}  // namespace bdg
