#pragma once

#include "polygon/footprint.h"
#include "polygon/outline.h"

namespace bdg {

/// Nearly every large footprint is valid, as the OGC's Simple Features have it: no ring meets itself, two meet only at
/// vertices that they share and do not cross there, each hole is in its own polygon, and no polygon is in another.
/// Its rings are then its region, for either bias, and to show that takes a fraction of the time of a sweep.
///
/// It leaves `outline` empty for any other footprint, near the seam, and wherever it is in doubt. It never throws an
/// `Error`.
Steps buildIfValid(const Footprint& footprint, std::optional<Outline>& outline);

}  // namespace bdg
