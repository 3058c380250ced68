#pragma once

// When some keep-in volumes, together, fail to hold an aircraft with its margins.
//
// Their boundaries are inside, and two that share a border are one space.
// The ground is read as it is known. Corridors and lists of cells hold nothing.

#include "flight/faces.h"
#include "volume/combined.h"

namespace bdg {

/// By default each floor is a way out.
struct Floors {
  Floors() = default;
  /// For routes, which meet the ground by themselves: one at or under the ground is none. The airspace may have no
  /// ground.
  Floors(std::optional<Datum> datum) : areOpen(true), ground(datum) {}

  bool areOpen = false;
  std::optional<Datum> ground;
};

/// Adds the shares of a sweep at which it is not held.
Steps findLeaving(std::span<const Volume* const> volumes, const Sweep& sweep, Floors floors, Intervals& found,
                  Borders borders = Borders::Rounded);

/// The members of a combination that play one part and are over or under a sweep.
std::vector<const Volume*> membersNear(const CombinedVolume& combined, Operand operand, const Sweep& sweep);

struct KeepIn {
  const Volume* volume = nullptr;
  Intervals active;
};

/// Calls `visit(volumes, stretch)` for each stretch of `whole` throughout which the same ones are active.
Steps forEachStretch(std::span<const KeepIn> zones, Interval whole,
                     std::function<Steps(std::span<const Volume* const>, Interval)> visit);

/// All at once, for zones that are active at some shares of the sweep.
Intervals whileOutside(std::span<const KeepIn> zones, const Sweep& sweep, const Floors& floors = {});

}  // namespace bdg
