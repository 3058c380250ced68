#pragma once

#include "polygon/footprint.h"
#include "polygon/rings.h"

namespace bdg {

/// Throws unless a footprint's sizes and radius are in order.
void check(const Footprint& footprint);

/// The region of any footprint, as an `Outline` wants it. Throws on bad input. `progress` goes from 0 to 1.
/// `isBiased` is set if the other bias may give another region.
Steps findRegion(const Footprint& footprint, Rings& region, bool& isBiased, double& progress);

}  // namespace bdg
