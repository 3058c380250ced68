#pragma once

#include "base/intervals.h"
#include "volume/volume.h"

namespace bdg {

/// A volume as it can be relied on for a period. A combination is without those members that let an aircraft in, such
/// as a keep-in zone that it includes, unless they are active throughout. An empty period stands for any time.
///
/// It returns `volume` if nothing is left out, and else a copy that lives in `copy`.
const Volume& reliableDuring(const Volume& volume, const Interval& period, VolumeRef& copy);
const Volume& reliableDuring(const Volume&& volume, const Interval& period, VolumeRef& copy) = delete;

}  // namespace bdg
