#pragma once

// Nearly every ring is small and neither crosses nor touches itself. These spare it the sweep.

#include <span>

#include "polygon/footprint.h"
#include "polygon/outline.h"

namespace bdg {

/// The most points that `simpleOrientation` takes on. That is within a step's time.
inline constexpr size_t kMostSimplePoints = 16'384;

/// 1 if a closed ring is simple and runs anticlockwise, -1 if clockwise, and 0 if a quick look does not show either.
int simpleOrientation(std::span<const Point> ring, const Rect& bounds);

/// The outline of a footprint that is just such a ring, away from the seam and too small to need an index. It is the
/// same for either bias.
std::optional<Outline> smallOutlineOf(const Footprint& footprint);

}  // namespace bdg
