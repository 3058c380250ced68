#pragma once

#include <variant>

#include "base/bytes.h"
#include "code/turns.h"
#include "volume/row_sweep.h"
#include "volume/volume_tree.h"

namespace bdg {

class SpanSet;

inline constexpr std::array kOperands{Operand::Include, Operand::Within, Operand::Exclude};

constexpr Role opposite(Role role) { return role == Role::KeepIn ? Role::KeepOut : Role::KeepIn; }

/// That by which the members of a combination of some role err.
constexpr Role roleOf(Operand operand, Role role) { return operand == Operand::Exclude ? opposite(role) : role; }

/// All that is in some volume that it includes, in some that it lies within if it has any, and in none that it
/// excludes.
///
/// Its cells are those of its members, combined. Where it takes the cells that they overlap, it leaves out only those
/// that an excluded one fills, and the other way round, so it errs as its containment does.
class CombinedVolume final : public Volume {
 public:
  /// By `Operand`.
  struct Members {
    std::array<VolumeTree, kOperands.size()> trees;
    bool isRestricted = false;

    const VolumeTree& operator[](Operand operand) const { return trees[static_cast<size_t>(operand)]; }
    VolumeTree& operator[](Operand operand) { return trees[static_cast<size_t>(operand)]; }
  };

  /// The members have been through `biasMembers`.
  CombinedVolume(Members members, Role role);

  /// Some of the members of one with these bounds.
  CombinedVolume(Members members, Role role, const Box& bounds, const Box& extent)
      : Volume(role), members_(std::move(members)), bounds_(bounds), extent_(extent) {}

  [[nodiscard]] const Members& members() const { return members_; }
  [[nodiscard]] bool isRestricted() const { return members_.isRestricted; }

  /// As `VolumeTree::search`, at any turn of the Earth. Both functions also get `box`, at the turn of the members.
  void searchMembers(Operand operand, const Box& box, auto&& enter, auto&& found) const {
    const VolumeTree& tree = members_[operand];
    if (tree.summary().extent.empty()) return;
    forEachTurn(box, tree.summary().extent, [&](const Box& moved) {
      tree.search(
          moved, [&](const Box& extent) { return enter(extent, moved); },
          [&](const Member& member, const Box& extent) { found(member, extent, moved); });
    });
  }

  /// The same, with `found(volume, box)`, which may read the member's geometry.
  void search(Operand operand, const Box& box, auto&& enter, auto&& found) const {
    searchMembers(operand, box, enter, [&](const Member& member, const Box& /*extent*/, const Box& moved) {
      const VolumeRef copy = frozenCopyOf(*member.volume);
      found(copy ? *copy : *member.volume, moved);
    });
  }

  /// Whether `test(member, box at its turn)` holds for one that may overlap a box.
  bool hasMember(Operand operand, const Box& box, auto&& test) const {
    bool has = false;
    search(
        operand, box, [&](const Box&, const Box&) { return !has; },
        [&](const Volume& member, const Box& moved) { has = test(member, moved); });
    return has;
  }

  [[nodiscard]] Box bounds() const override { return bounds_; }
  [[nodiscard]] Box extent() const override { return extent_; }
  [[nodiscard]] Spans cover(const Window& window, Containment containment) const override;
  /// The cover, or only the number of its cells where that is quicker to find.
  [[nodiscard]] std::variant<Spans, Int> coverOrCount(const Window& window, Containment containment) const;
  [[nodiscard]] std::optional<Part> partIn(const Box& box) const override { return partIn(box, Int3(1)); }
  /// As `cellsPartIn`.
  [[nodiscard]] std::optional<Part> partIn(const Box& box, const Int3& step) const;
  [[nodiscard]] bool contains(double lon, double lat, std::optional<double> height) const override;

  [[nodiscard]] const Surfaces* surfaces() const override;
  /// It leaves out those whose ground is all known, while none has been dropped.
  void forEachExtrusion(const Box& area, const std::function<void(const Extrusion&)>& visit) const override;
  [[nodiscard]] VolumeRef on(const std::shared_ptr<const Surfaces>& frozen) const override;

  /// As `holdsAs`, with the faces of what it excludes outside.
  [[nodiscard]] bool holds(const Position& position, Role bias) const;

  /// Whether all that it includes in a box is excluded too, by zones whose limits reach as far. It may still have cells
  /// there, along a roof or a floor that the two share.
  [[nodiscard]] bool cancelsOutIn(const Box& box) const;

  /// Without those members that let an aircraft in, here or deeper down, whose schedules `isActive` rejects. Null if
  /// there are none.
  [[nodiscard]] VolumeRef withPermitsOnlyIf(const std::function<bool(const Schedule&)>& isActive) const;

  /// Only for `write`, and while this lives: with only the members that count for its cover of a box, on lattices of
  /// `step` or coarser. Null if they are too few for that to be worth it.
  [[nodiscard]] VolumeRef croppedTo(const Box& box, const Int3& step, Containment containment) const;

  void write(ByteWriter& out, void (*writeMember)(ByteWriter&, const Volume&)) const;
  static VolumeRef read(ByteReader& in, VolumeRef (*readMember)(ByteReader&));

 private:
  [[nodiscard]] VolumeRef frozenCopyOf(const Volume& member) const {
    return frozen_ && member.surfaces() != nullptr ? member.on(frozen_) : nullptr;
  }
  [[nodiscard]] SpanSet membersIn(const Window& window, Containment containment) const;
  [[nodiscard]] std::optional<Part> partOf(Operand operand, const Box& box, const Int3& step) const;
  [[nodiscard]] bool holds(Operand operand, const Position& position, Role bias) const;

  Members members_;
  Box bounds_, extent_;
  std::shared_ptr<const Surfaces> frozen_;  ///< If set, each member is taken `on` these as it is used.
};

inline const CombinedVolume* asCombined(const Volume& volume) { return dynamic_cast<const CombinedVolume*>(&volume); }

/// As `Volume::contains`, but doubt about the ground, or a corridor's, goes as in a volume of the role `bias`.
bool holdsAs(Role bias, const Volume& volume, const Position& position);

/// Whether a combination holds some height at a place.
bool isOver(const CombinedVolume& combined, double lon, double lat);

/// The ticks that touch a place, at all heights.
Box spotAt(double lon, double lat);

/// As `Volume::partIn`, for its `Overlap` cells of a level in a box of whole ones. A combination has cells in which it
/// has no part: where its members overlap a cell, and not each other.
std::optional<Part> cellsPartIn(const Volume& volume, const Box& box, const Int3& step);

/// As `Volume::cover`, but an unlimited volume goes on above its ceiling.
Spans coverUpward(const Volume& volume, const Window& window, Containment containment);

}  // namespace bdg
