#pragma once

#include "polygon/outline.h"

namespace bdg {

/// A ring that crosses itself can shut in ground that it does not wind round, as a horseshoe does whose tips overlap.
/// This gives each such pocket of an outer ring a ring of its own, so that it is covered too. Ground that a ring shuts
/// in by only touching itself stays a hole, which is how some formats write holes.
Outline withPocketsFilled(Outline outline);

}  // namespace bdg
