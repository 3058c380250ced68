#pragma once

#include <array>
#include <span>
#include <vector>

#include "airspace/zone.h"

namespace bdg {

/// The bits of two numbers in turn. In this order, places are next to each other within squares of every size.
constexpr uint64_t zOrder(uint32_t x, uint32_t y) {
  const auto spread = [](uint64_t value) {
    value = (value | value << 16) & 0x0000FFFF0000FFFF;
    value = (value | value << 8) & 0x00FF00FF00FF00FF;
    value = (value | value << 4) & 0x0F0F0F0F0F0F0F0F;
    value = (value | value << 2) & 0x3333333333333333;
    return (value | value << 1) & 0x5555555555555555;
  };
  return spread(y) << 1 | spread(x);
}

/// All that a cluster needs of a small zone. A city's worth of these is scanned in a fraction of a millisecond.
struct ClusterMember {
  uint64_t key = 0;  ///< Its middle, in Z order.
  glm::ivec3 low{}, high{};
  int32_t size = 0;  ///< Its longest side that counts.
  ZoneHandle handle = 0;
  uint32_t color = 0;  ///< Equal for equal colours.
  bool isUnmeasured = false;

  ClusterMember() = default;
  /// `box` is what is drawn of the zone. Its height counts only if it is drawn as boxes.
  ClusterMember(const Zone& zone, const Box& box, bool countsHeight);

  [[nodiscard]] Box box() const { return {low, high}; }
};

/// Some neighbours in a sorted list, as one. A scan takes it in their place where it can.
struct MemberBlock {
  ClusterMember hull;  ///< The first of them, with the bounds of all and the size of the largest.
  uint64_t lastKey = 0;
  int32_t highestBottom = 0;
  bool isOneColor = true;
};

/// A sorted list in blocks of each of these sizes.
inline constexpr std::array<size_t, 2> kBlockSizes{128, 8};
using MemberBlocks = std::array<std::vector<MemberBlock>, kBlockSizes.size()>;

MemberBlocks blocksOf(std::span<const ClusterMember> members);

/// A stretch of a sorted list.
struct Members : std::span<const ClusterMember> {
  size_t offset = 0;           ///< In the list.
  const MemberBlocks& blocks;  ///< Of the whole list.
};

void sortByKey(std::vector<ClusterMember>& members);

/// What the members of a square have in common.
struct Summary {
  Box bounds;
  uint32_t count = 0;
  int32_t largest = 0;
  int32_t highestBottom = 0;
  bool hasUnmeasured = false;
};

/// Of the members up to `size`.
Summary summarize(Members members, Int size);

/// Boxes that together hold some members.
struct StandIns {
  std::vector<Box> boxes;
  std::vector<ZoneHandle> zones;  ///< One of those in each box.
  std::vector<uint32_t> colors;   ///< Their `ClusterMember::color`.
};

/// Merges the members up to `size` that have their middles in one column, of 2^`columnShift` ticks, and are of one
/// colour. A column gets a few boxes at most. `apart` are the places, in order, of some of those to leave out.
StandIns mergeByColumn(Members members, Int size, int columnShift, std::span<const uint32_t> apart);

}  // namespace bdg
