#pragma once

#include <functional>
#include <map>

#include "airspace/zone.h"

namespace bdg {

/// The combined zones as they are at a view's time: a member that lets aircraft in does so only while it is active.
class TimedCombinations {
 public:
  /// After any change to a zone. Returns whether it is to be drawn with another volume than its own.
  bool follow(const ZoneRef& zone);

  /// Lets go of the zones that have been removed or have new volumes.
  void forgetOutdated();

  /// Tells of each zone whose volume that changes.
  void setTime(std::optional<double> time, const std::function<void(ZoneHandle)>& changed);

  /// The same one for as long as the same members are active.
  [[nodiscard]] const VolumeRef& volumeOf(const Zone& zone) const;

 private:
  struct Entry {
    ZoneRef zone;
    VolumeRef source, timed;  ///< `timed` is null if no member is left out.
    std::vector<uint8_t> activeMembers;
  };

  bool refresh(Entry& entry) const;

  std::optional<double> time_;
  std::map<ZoneHandle, Entry> entries_;
};

}  // namespace bdg
