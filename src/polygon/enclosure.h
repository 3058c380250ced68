#pragma once

#include "polygon/rings.h"

namespace bdg {

/// Turns one ring, or its copies at several turns of the Earth, into the region that it encloses.
///
/// A ring that only touches itself keeps the ground that it so shuts in as a hole, which is how some formats write
/// holes. A ring that crosses itself encloses all that cannot be reached from outside. What it then winds round an even
/// number of times, or not at all, other programs read otherwise: that region goes into `doubtful` too.
Steps enclose(Rings& ring, Rings& doubtful);

}  // namespace bdg
