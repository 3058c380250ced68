#pragma once

#include "code/lattice.h"

namespace bdg {

/// Which cells belong to a volume: those that hold any part of it, those whose centre it holds, or those it fills.
// Shared with web/.
enum class Containment : uint8_t { Overlap, Center, Inside };

/// Some cells of a lattice whose lines are the multiples of `step`, which need not be the step of a level.
struct Window {
  Int3 step{};
  Box cells;

  /// All the cells that overlap a box.
  static Window over(const Box& ticks, const Int3& step) { return {step, ticks.cells(step)}; }
};

}  // namespace bdg
