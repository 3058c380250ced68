#include "airspace/member_times.h"

#include "airspace/schedule.h"
#include "volume/combined.h"

namespace bdg {

const Volume& reliableDuring(const Volume& volume, const Interval& period, VolumeRef& copy) {
  const CombinedVolume* combined = asCombined(volume);
  if (combined == nullptr) return volume;
  VolumeRef reliable = combined->withPermitsOnlyIf(
      [&](const Schedule& schedule) { return !period.empty() && schedule.activeIn(period).covers(period); });
  return reliable ? *(copy = std::move(reliable)) : volume;
}

}  // namespace bdg
