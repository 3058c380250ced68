#pragma once

#include "flight/sweep.h"
#include "volume/volume.h"

namespace bdg {

/// The shares of a sweep at which the aircraft touches a volume, or its cells of a level. The ceiling is ignored.
///
/// A volume of a kind that has no exact test here is met at its cells of level 8, which are a metre across.
Intervals contactsWith(const Volume& volume, const Sweep& sweep, std::optional<int> level = std::nullopt);

}  // namespace bdg
