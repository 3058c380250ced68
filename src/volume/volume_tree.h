#pragma once

#include "code/packed_tree.h"
#include "volume/volume.h"

namespace bdg {

struct Schedule;

/// A zone as a member of a combination.
struct Member {
  VolumeRef volume;  ///< Null if the zone is gone.
  bool isActive = true;
  std::shared_ptr<const Schedule> schedule{};  ///< If it counts at some times only.
  VolumeRef own{};                             ///< The zone's, where `volume` is one of the other role.

  [[nodiscard]] bool counts() const { return volume && isActive; }
  [[nodiscard]] const VolumeRef& zone() const { return own ? own : volume; }
};

/// Members in numbered slots, indexed by place. Searches are quick if neighbouring slots hold neighbouring volumes.
///
/// It is persistent: a copy shares all its nodes, and a change to one makes new nodes only on the way to its slot.
class VolumeTree {
 public:
  /// Of some members.
  struct Summary {
    /// Around the extents of those that count: as they are, and with those west of 0° a turn further east.
    Box extent, turnedExtent;
    Int top = -kHeightLimit;                       ///< Of their cells.
    const Surfaces* surfaces = nullptr;            ///< If any follows them.
    bool hasKeepOut = false, hasKeepIn = false;    ///< By the zones' own roles.
    bool errsLarger = false, errsSmaller = false;  ///< Some would have another shape in the other role.
    bool hasScheduled = false, hasCombined = false;
    bool hasUnmeasured = false;  ///< Some of the ground under them was unknown when they were set.
  };

  explicit VolumeTree(size_t slots = 0);

  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] const Member& at(uint32_t slot) const;

  /// Searches and the summary are out of date from a `set` until the next `refit`.
  void set(uint32_t slot, Member member);
  void refit();

  /// Gives up some of its last slots, but not all, so that a large tree can be freed in steps.
  void shrinkBy(size_t slots);

  [[nodiscard]] const Summary& summary() const { return root_->summary; }

  /// Of the members of which one flag of the summary speaks.
  [[nodiscard]] std::vector<uint32_t> slotsWith(bool Summary::* flag) const;

  /// Calls `found(member, extent)` for those that count and may overlap a box, as it is. It goes down only where
  /// `enter(extent)` accepts a box that holds all that is beneath.
  void search(const Box& box, auto&& enter, auto&& found) const {
    if (!box.empty()) search(*root_, height_, CoarseBox::around(box), enter, found);
  }

 private:
  static constexpr uint32_t kFanOut = PackedTree::kFanOut;

  struct Node {
    PackedTree::Node extents;
    Summary summary;
    bool isStale = false;
  };
  struct Leaf : Node {
    std::array<Member, kFanOut> members;
  };
  struct Fork : Node {
    std::array<std::shared_ptr<Node>, kFanOut> children;
  };

  static uint32_t laneOf(uint32_t slot, int height) { return (slot >> std::countr_zero(kFanOut) * height) % kFanOut; }
  static void refit(Node& node, int height);
  static void addSlots(const Node& node, int height, uint32_t place, bool Summary::* flag,
                       std::vector<uint32_t>& slots);

  static void search(const Node& node, int height, const CoarseBox& box, auto& enter, auto& found) {
    for (uint32_t lanes = node.extents.overlapping<3>(box); lanes != 0; lanes &= lanes - 1) {
      const uint32_t lane = std::countr_zero(lanes);
      const Box extent = node.extents.child(lane).ticks();
      if (!enter(extent)) continue;
      if (height == 0) {
        found(static_cast<const Leaf&>(node).members[lane], extent);
      } else {
        search(*static_cast<const Fork&>(node).children[lane], height - 1, box, enter, found);
      }
    }
  }

  size_t size_;
  int height_ = 0;
  std::shared_ptr<Node> root_;
};

}  // namespace bdg
