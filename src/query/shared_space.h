#pragma once

// Whether two volumes share more than a surface, at any turn of the Earth. The ceiling is ignored.
// Each sets `isShared` if they do. Where the ground is needed and missing, it asks for it and waits.

#include "base/steps.h"
#include "volume/prism.h"

namespace bdg {

/// Whether `volume` is a combination that leaves out `other`, or all that `other` is made of.
bool isExcludedFrom(const Volume& volume, const Volume& other);

/// Exact, but that limits of different references count as crossing where the ground's samples leave doubt.
Steps prismsShare(const Prism& a, const Prism& b, bool& isShared);

/// For cells and combined volumes: looks for a cell that proves it, level by level. A combined volume counts as sharing
/// if a long search neither finds one nor runs out of cells to try.
Steps volumesShare(const Volume& a, const Volume& b, bool& isShared);

/// The cells that both have in a window at the first one's turn.
Spans sharedCells(const Volume& a, Containment ofA, const Volume& b, Containment ofB, const Window& window);

}  // namespace bdg
