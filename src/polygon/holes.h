#pragma once

#include "polygon/rings.h"

namespace bdg {

/// Nearly every hole lies inside a polygon's first ring and no other, holds nothing and touches nothing. This moves
/// those out of the regions of the polygon's rings, each a part, so that only the rest need a sweep.
Steps takePlainHoles(Rings& regions, Rings& holes);

}  // namespace bdg
