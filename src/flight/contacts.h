#pragma once

#include "flight/sweep.h"
#include "volume/volume.h"

namespace bdg {

/// The shares of a sweep at which the aircraft touches a volume, or its cells of a level. The ceiling is ignored.
///
/// A combination is met where the aircraft touches the members that keep a place in it, unless those that it excludes
/// hold the aircraft whole.
/// It reads the ground as it is known, and waits for none. `found` starts empty.
Steps findContacts(const Volume& volume, const Sweep& sweep, std::optional<int> level, Intervals& found);

/// Adds those with any of some volumes, whose corridors count whole.
Steps findContactsWithAny(std::span<const Volume* const> volumes, const Sweep& sweep, Intervals& found);

/// All at once.
inline Intervals contactsWith(const Volume& volume, const Sweep& sweep, std::optional<int> level = std::nullopt) {
  Intervals found;
  findContacts(volume, sweep, level, found).finish();
  return found;
}

}  // namespace bdg
