#pragma once

#include <unordered_map>

#include "airspace/zone_index.h"

namespace bdg {

/// The zones. It belongs to the main thread: workers see only volumes.
class Airspace {
 public:
  /// Adds a zone, or gives one a new shape. A volume may be given only once.
  void setVolume(ZoneHandle handle, VolumeRef volume);
  void setPalette(ZoneHandle handle, std::vector<Color> palette);
  void setSchedule(ZoneHandle handle, Schedule schedule);
  void setVisible(ZoneHandle handle, bool isVisible);
  void remove(ZoneHandle handle);

  [[nodiscard]] const Zone& zone(ZoneHandle handle) const { return *zones_.at(handle); }
  [[nodiscard]] ZoneIndex& index() const { return index_; }

  /// Goes up with every change, which is how views learn of them.
  [[nodiscard]] uint64_t revision() const { return revision_; }

 private:
  Zone& change(ZoneHandle handle);

  std::unordered_map<ZoneHandle, std::shared_ptr<Zone>> zones_;
  mutable ZoneIndex index_;
  uint64_t revision_ = 0;
};

}  // namespace bdg
