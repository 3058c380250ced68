#pragma once

#include "polygon/footprint.h"
#include "polygon/rings.h"

namespace bdg {

/// Turns the regions of a polygon's rings, each a part, into the polygon's region.
///
/// A ring that lies inside another is a hole in it, whatever their order. The rest is in doubt. To err larger, a ring
/// inside a hole is an island, and rings that overlap or are equal make their union. To err smaller, nothing is kept
/// that two rings hold, nor any of a ring that overlaps an earlier one without holding it, since it may be a hole.
/// `isAmbiguous` is set unless it is plain that there is no doubt.
Steps nest(Rings& regions, Bias bias, bool& isAmbiguous);

}  // namespace bdg
