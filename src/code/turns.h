#pragma once

// Boxes keep their longitudes unwrapped, so two that share a place may lie whole turns of the Earth apart.

#include <vector>

#include "code/lattice.h"

namespace bdg {

/// `box`, moved to the first turn at which it ends east of where `target` starts.
inline Box firstTurnAt(const Box& box, const Box& target) {
  return box + Int3((floorDiv(target.low.x - box.high.x, kFullTurn) + 1) * kFullTurn, 0, 0);
}

inline bool overlapsAtAnyTurn(const Box& a, const Box& b) { return a.overlaps(firstTurnAt(b, a)); }

/// Calls `visit` with `box` at each turn at which it shares a longitude with `target`.
void forEachTurn(const Box& box, const Box& target, auto&& visit) {
  for (Box moved = firstTurnAt(box, target); moved.low.x < target.high.x; moved = moved + Int3(kFullTurn, 0, 0)) {
    visit(moved);
  }
}

/// The same, as a list.
inline std::vector<Box> turnsOver(const Box& box, const Box& target) {
  std::vector<Box> turns;
  forEachTurn(box, target, [&](const Box& moved) { turns.push_back(moved); });
  return turns;
}

}  // namespace bdg
