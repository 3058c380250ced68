#pragma once

#include "airspace/batch.h"
#include "airspace/zone_table.h"

namespace bdg {

/// The zones. It belongs to the main thread: workers see only volumes.
class Airspace {
 public:
  /// Makes all the changes of a finished batch or, for want of memory, none. What they replace is left in the batch.
  void commit(Batch& batch);

  /// Between a commit and the next, the index wants this called until it returns true.
  bool tidy() { return index_.tidy(); }

  /// Each of these is a batch of one, with its tidying.
  void put(Change change);
  void remove(ZoneHandle handle);
  void setVisible(ZoneHandle handle, bool isVisible);

  /// Null if there is none.
  [[nodiscard]] ZoneRef find(ZoneHandle handle) const { return zones_[handle]; }
  [[nodiscard]] const Zone& zone(ZoneHandle handle) const { return *zones_[handle]; }
  [[nodiscard]] const ZoneIndex& index() const { return index_; }

  [[nodiscard]] size_t keepInCount() const { return keepInCount_; }

  /// Calls `visit(ZoneRef)` for each, the oldest first.
  void forEachZone(auto&& visit) const { zones_.forEach(visit); }

  /// Goes up by one for each zone that is added, changed or removed.
  [[nodiscard]] uint64_t revision() const { return revision_; }

  /// Calls `visit(ZoneHandle)` for each change since a revision. If there were too many to recall, it returns false.
  bool forEachChangeSince(uint64_t revision, auto&& visit) const {
    if (revision_ - revision > log_.size()) return false;
    for (; revision < revision_; ++revision) visit(log_[revision % log_.size()]);
    return true;
  }

 private:
  /// Swaps it for the zone's own. It may be null.
  void reshape(Zone& zone, VolumeRef& volume, Role role = Role::KeepOut);
  void log(ZoneHandle handle) { log_[revision_++ % log_.size()] = handle; }

  ZoneTable zones_;
  ZoneIndex index_;
  size_t keepInCount_ = 0;
  uint64_t revision_ = 0;
  std::array<ZoneHandle, 1024> log_{};
};

}  // namespace bdg
