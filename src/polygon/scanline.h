#pragma once

#include "code/window.h"
#include "polygon/outline.h"

namespace bdg {

/// The columns of row `y` from `x0` up to `x1`.
struct Run {
  Int y = 0, x0 = 0, x1 = 0;
};

/// The columns of a window that belong to an outline, row by row and from west to east. Runs do not touch.
///
/// Each row takes two sets: the columns whose centre is inside, and those whose inside an edge crosses. `Overlap` is
/// their union, and `Inside` their difference. The cost follows the edges near the window, times the rows they span.
std::vector<Run> scanColumns(const Outline& outline, const Window& window, Containment containment);

}  // namespace bdg
