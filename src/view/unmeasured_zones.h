#pragma once

#include <functional>
#include <map>

#include "airspace/zone.h"
#include "ground/surfaces.h"

namespace bdg {

/// The small zones whose ground has not all been fetched. Their own bounds allow for any land, so they are drawn on
/// the samples that there are, which may be coarse, and drawn anew as more come.
class UnmeasuredZones {
 public:
  /// What is to be drawn of a zone that is new or has changed. None if its ground is all there.
  std::optional<Box> boundsOf(const ZoneRef& zone);

  void forget(ZoneHandle handle) { zones_.erase(handle); }

  /// Does a millisecond or two of looking for zones that new samples have moved.
  void poll(const std::function<void(ZoneHandle)>& hasMoved);

  /// Whether `poll` has more to do.
  [[nodiscard]] bool isBusy() const { return next_ != kNoZone; }

  /// Asks for some 32 samples across a square of 2^`shift` ticks, in an area. Returns whether they are there.
  [[nodiscard]] bool requestGround(const Box& area, int shift) const;

 private:
  struct Entry {
    ZoneRef zone;
    VolumeRef source;
    VolumeRef sketch;  ///< The source on the samples known at its last turn, if it has had one.
  };

  std::map<ZoneHandle, Entry> zones_;
  SurfacesRef surfaces_;
  std::vector<SurfaceStore*> stores_;  ///< Those of `surfaces_` that the zones follow.
  uint32_t revision_ = 0;              ///< Of `surfaces_`, when the last round began.
  bool hasNewZones_ = false;
  ZoneHandle next_ = kNoZone;
};

}  // namespace bdg
