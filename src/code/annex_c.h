#pragma once

// The height digits of GB/T 39409-2020, annex C (formulas C.14 and C.15), which the open-source codecs write: bit
// fields of the height in ticks. Their layers are ours from level 5 on, under other names above 1,839.6 m.
//
// Below the ellipsoid those codecs write |ticks|, where we write -ticks - 1. That renames each layer of level 10. It
// moves the faces of a coarser layer by one tick, 1.5 cm, which a conversion ignores.

#include <string>
#include <string_view>

#include "code/cell.h"

namespace bdg {

/// Throws unless the cell is 3D, and of level 5 or finer.
std::string toAnnexC(const Cell& cell);

/// The inverse of `toAnnexC`, with the same refusals and those of `parseCode`.
Cell parseAnnexC(std::string_view text);

}  // namespace bdg
