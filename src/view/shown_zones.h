#pragma once

#include <map>

#include "view/cluster_tree.h"
#include "view/options.h"
#include "view/timed_combinations.h"
#include "view/unmeasured_zones.h"

namespace bdg {

/// The zones that a view shows, kept in step with the airspace and the view's options. Small ones go into trees of
/// clusters, one for each look, and the others are standalone. A change costs a scan of a packed list, and no more.
class ShownZones {
 public:
  explicit ShownZones(const Airspace& airspace) : airspace_(airspace) {}

  // Shared with web/.
  enum class Mark : uint8_t { FilteredOut, Selected };

  void setMark(ZoneHandle handle, Mark mark, bool isOn);

  /// Returns whether anything has changed.
  bool sync(const ViewOptions& options);

  [[nodiscard]] bool isShown(const Zone& zone) const;

  /// As it is at the view's time.
  [[nodiscard]] const VolumeRef& volumeOf(const Zone& zone) const { return combinations_.volumeOf(zone); }

  /// Those of tile_style.h.
  [[nodiscard]] uint8_t traitsOf(const Zone& zone) const;

  /// The kind, level and slice of its tiles.
  [[nodiscard]] TileSpec lookOf(const Zone& zone) const;

  [[nodiscard]] std::span<ClusterTree> clusterTrees() { return clusterTrees_; }
  [[nodiscard]] const UnmeasuredZones& unmeasured() const { return unmeasured_; }
  [[nodiscard]] const std::map<ZoneHandle, StandaloneZone>& standalone() const { return standalone_; }

 private:
  using Additions = std::array<std::vector<ClusterMember>, (kOpenTop | kSelected) + 1>;

  struct Scheduled {
    ZoneRef zone;
    bool wasActive;
  };

  [[nodiscard]] bool hasMark(ZoneHandle handle, Mark mark) const;
  [[nodiscard]] bool isActive(const Zone& zone) const { return !time_ || zone.schedule.isActiveAt(*time_); }
  void noteChange(ZoneHandle handle);
  void add(const ZoneRef& zone, Additions& additions);

  const Airspace& airspace_;
  uint64_t revision_ = 0;
  TileSpec look_;
  bool hasOpenTops_ = true;
  std::optional<double> time_;
  std::array<std::vector<bool>, 2> marks_;

  std::optional<std::vector<ZoneHandle>> changed_;  ///< None if any zone may have.
  UnmeasuredZones unmeasured_;
  std::vector<Scheduled> scheduled_;
  TimedCombinations combinations_;
  std::vector<ClusterTree> clusterTrees_;  ///< By their traits.
  std::map<ZoneHandle, StandaloneZone> standalone_;
};

}  // namespace bdg
