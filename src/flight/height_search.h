#pragma once

#include "flight/sweep.h"
#include "volume/volume.h"

namespace bdg {

/// The shares of a sweep at which the aircraft, if it is over an area, is at heights of some kind.
struct HeightShares {
  Intervals maybe;   ///< Over some of the area.
  Intervals surely;  ///< Over all of it.
};

/// Finds when an aircraft meets heights that follow the ground, by halving the area under it.
struct HeightSearch {
  std::function<HeightShares(const Box& area)> sharesOver;
  /// What part of an area counts. Without this, all does.
  std::function<std::optional<Part>(const Box& area)> partIn;
  /// Ticks across which the heights are as well known as they can be.
  Int patch = kFullTurn;

  /// Adds to `found` those of the shares `among`.
  Steps run(const Sweep& sweep, Box area, Intervals among, Intervals& found) const;
};

}  // namespace bdg
