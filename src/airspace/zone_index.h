#pragma once

#include <functional>

#include "airspace/zone.h"
#include "code/box_tree.h"
#include "geo/camera.h"

namespace bdg {

/// Finds zones by place. Changes cost constant time: they wait in a list beside the tree, which is rebuilt once
/// searching that list has cost about as much as a rebuild.
class ZoneIndex {
 public:
  using Visitor = std::function<void(const ZoneRef&)>;

  /// Enters a zone for as long as it has this volume.
  void add(ZoneRef zone, const VolumeRef& volume) { entries_.push_back({std::move(zone), volume}); }
  /// Says that entries have lapsed, so that their memory does not wait for the next search. It needs no memory.
  void noteLapses(size_t count);

  /// The zones whose extent overlaps a box, at any turn of the Earth. Each is found once.
  void forEachOverlapping(const Box& box, const Visitor& found);

  /// The zones whose oriented box is not hidden.
  void forEachIn(const Frustum& frustum, const Visitor& found);

 private:
  struct Entry {
    ZoneRef zone;
    std::weak_ptr<const Volume> volume;

    [[nodiscard]] bool holds() const {
      return zone->volume && !volume.owner_before(zone->volume) && !zone->volume.owner_before(volume);
    }
  };

  void beforeSearch();
  void rebuild();
  const OrientedBox& orientedBoxOf(uint32_t node);

  std::vector<Entry> entries_;  ///< The tree's items, then those that wait.
  size_t inTree_ = 0, lapsed_ = 0, waitingSearched_ = 0;
  BoxTree tree_;
  std::vector<Box> drawnBounds_;                     ///< For each node. Unlike the tree's, they end at the ceiling.
  std::vector<std::unique_ptr<OrientedBox>> boxes_;  ///< For each node, made when first needed.
};

}  // namespace bdg
