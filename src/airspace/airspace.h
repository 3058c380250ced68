#pragma once

#include <optional>
#include <span>
#include <unordered_map>

#include "airspace/zone_index.h"

namespace bdg {

/// What a zone is to become. What is left out stays as it is, but a new zone needs a volume.
struct Change {
  ZoneHandle handle = 0;
  VolumeRef volume;  ///< A volume may be given only once.
  std::vector<Color> palette;
  std::optional<Schedule> schedule;
};

/// The zones. It belongs to the main thread: workers see only volumes.
class Airspace {
 public:
  /// Makes all of the changes or, for want of memory, none.
  void put(std::span<Change> changes);
  void put(Change change) { put({&change, 1}); }

  void setVisible(ZoneHandle handle, bool isVisible);
  void remove(ZoneHandle handle);

  [[nodiscard]] const Zone& zone(ZoneHandle handle) const { return *zones_.at(handle); }
  [[nodiscard]] ZoneIndex& index() const { return index_; }

  /// Goes up with every change, which is how views learn of them.
  [[nodiscard]] uint64_t revision() const { return revision_; }

 private:
  void makeRoomFor(std::span<const Change> changes);

  std::unordered_map<ZoneHandle, std::shared_ptr<Zone>> zones_;
  mutable ZoneIndex index_;
  uint64_t revision_ = 0;
};

}  // namespace bdg
