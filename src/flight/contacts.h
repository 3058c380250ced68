#pragma once

#include "flight/sweep.h"
#include "volume/volume.h"

namespace bdg {

/// The shares of a sweep at which the aircraft touches a volume, or its cells of a level. The ceiling is ignored.
///
/// A volume of a kind that has no exact test here is met at its cells of level 8, which are a metre across.
/// It reads the ground as it is known, and waits for none. `found` starts empty.
Steps findContacts(const Volume& volume, const Sweep& sweep, std::optional<int> level, Intervals& found);

/// All at once.
inline Intervals contactsWith(const Volume& volume, const Sweep& sweep, std::optional<int> level = std::nullopt) {
  Intervals found;
  findContacts(volume, sweep, level, found).finish();
  return found;
}

}  // namespace bdg
