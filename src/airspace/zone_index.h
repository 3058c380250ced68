#pragma once

#include <functional>

#include "airspace/zone.h"
#include "code/packed_tree.h"
#include "geo/camera.h"

namespace bdg {

/// Finds zones by place, in a few packed trees. Each batch of changes brings a tree of its own, and small trees are
/// merged as they pile up (Bentley and Saxe's logarithmic method). A search changes nothing.
class ZoneIndex {
 public:
  using Visitor = std::function<void(const ZoneRef&)>;

  /// It lapses when its zone gets another volume.
  struct Entry {
    ZoneRef zone;
    uint32_t shapeVersion = 0;

    [[nodiscard]] bool holds() const { return zone && zone->shapeVersion == shapeVersion; }
  };

  struct Tree {
    PackedTree boxes;            ///< Of the zones' extents.
    std::vector<Entry> entries;  ///< For each item.
    Int top = -kHeightLimit;     ///< Of the zones' cells, which unlike their extents end at the ceiling.
    mutable std::vector<std::unique_ptr<std::array<OrientedBox, PackedTree::kFanOut>>> orientedBoxes;  ///< By node.

    void search(auto&& choose, auto&& found) const {
      boxes.search(choose, [&](uint32_t item) {
        if (entries[item].holds()) found(entries[item].zone);
      });
    }
  };

  /// After this, one `add` needs no memory.
  void reserve() { trees_.reserve(trees_.size() + 1); }
  void add(Tree tree);
  void noteLapses(size_t count) { lapsed_ += count; }

  /// Does a few milliseconds of merging trees and dropping lapsed entries, and returns whether none is left to do.
  /// For want of memory it leaves the rest undone, which only makes searches slower.
  bool tidy();

  [[nodiscard]] std::span<const Tree> trees() const { return trees_; }

  /// The zones whose extent overlaps a box, at any turn of the Earth. Each is found once.
  void forEachOverlapping(const Box& box, const Visitor& found) const;

  /// At least the zones whose cells are in sight.
  void forEachIn(const Frustum& frustum, const Visitor& found) const;

  /// Goes down wherever `enter` accepts a box that holds the extents of the zones beneath. Boxes are not wrapped.
  void search(auto&& enter, auto&& found) const {
    const auto choose = [&](const PackedTree::Node& node, uint32_t) {
      return node.where([&](const Box& box, uint32_t) { return enter(box); });
    };
    for (const Tree& tree : trees_) tree.search(choose, found);
  }

  static constexpr int32_t kTurn = kFullTurn >> CoarseBox::kShift;

  /// It holds a place within ±180°, whatever the rounding, moved east by `turn`.
  static CoarseBox boxAround(double lon, double lat, int32_t turn = 0) {
    constexpr double kScale = kDegree >> CoarseBox::kShift;
    const glm::ivec3 place(lon * kScale, lat * kScale, 0);
    return {place + glm::ivec3(turn - 2, -2, 0), place + glm::ivec3(turn + 2, 2, 0)};
  }

  /// Calls `found(ZoneRef)` for at least the zones over or under a place within ±180°, and near 180° maybe twice.
  void forEachOver(double lon, double lat, auto&& found) const {
    for (const Tree& tree : trees_) {
      for (const int32_t turn : {0, kTurn, -kTurn}) {
        const CoarseBox box = boxAround(lon, lat, turn);
        if (box.high.x < tree.boxes.bounds().low.x || box.low.x > tree.boxes.bounds().high.x) continue;
        tree.search([&](const PackedTree::Node& node, uint32_t) { return node.overlapping<2>(box); }, found);
      }
    }
  }

 private:
  /// Replaces some trees with one of their live entries.
  void merge(size_t first, size_t end);

  std::vector<Tree> trees_;  ///< The oldest first.
  size_t entries_ = 0, lapsed_ = 0;
  size_t unswept_ = 0;  ///< So many trees, from the first, have yet to be searched for lapsed entries.
};

}  // namespace bdg
