#pragma once

// When some keep-in volumes, together, fail to hold an aircraft with its margins.
//
// Their boundaries are inside, and two that share a border are one space. A floor at or under the ground is no way out.
// The ground is read as it is known. Volumes that are not prisms hold nothing.

#include "flight/sweep.h"
#include "volume/volume.h"

namespace bdg {

/// Adds the shares of a sweep at which it is not held. `ground` is the airspace's, if it has one.
Steps findLeaving(std::span<const Volume* const> volumes, const Sweep& sweep, std::optional<Datum> ground,
                  Intervals& found);

struct KeepIn {
  const Volume* volume = nullptr;
  Intervals active;
};

/// Calls `visit(volumes, stretch)` for each stretch of `whole` throughout which the same ones are active.
Steps forEachStretch(std::span<const KeepIn> zones, Interval whole,
                     std::function<Steps(std::span<const Volume* const>, Interval)> visit);

/// All at once, for zones that are active at some shares of the sweep.
Intervals whileOutside(std::span<const KeepIn> zones, const Sweep& sweep, std::optional<Datum> ground = std::nullopt);

}  // namespace bdg
