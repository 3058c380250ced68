// Compiled for speed.
#include "view/cluster_member.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "base/hash.h"

namespace bdg {
namespace {

void widen(ClusterMember& hull, const ClusterMember& member) {
  hull.low = glm::min(hull.low, member.low);
  hull.high = glm::max(hull.high, member.high);
}

/// Calls `visit(member, highestBottom, index, count)` for the members up to `size`, in order. Those of a block come as
/// one if `mayJoin(block, end)`.
void scan(const Members& members, Int size, auto&& mayJoin, auto&& visit) {
  for (size_t i = 0, count = 0; i < members.size(); i += count) {
    const size_t place = members.offset + i;
    const MemberBlock* block = nullptr;
    for (size_t tier = 0; place % kBlockSizes.back() == 0 && block == nullptr && tier < kBlockSizes.size(); ++tier) {
      count = kBlockSizes[tier];
      if (place % count != 0 || i + count > members.size()) continue;
      const MemberBlock& candidate = members.blocks[tier][place / count];
      if (candidate.hull.size <= size && mayJoin(candidate, i + count)) block = &candidate;
    }
    if (block == nullptr) count = 1;
    const ClusterMember& member = block != nullptr ? block->hull : members[i];
    if (member.size <= size) visit(member, block != nullptr ? block->highestBottom : member.low.z, i, count);
  }
}

}  // namespace

ClusterMember::ClusterMember(const Zone& zone, const Box& box, bool countsHeight)
    : low(box.low), high(box.high), handle(zone.handle) {
  const Int3 middle = (box.low + box.high) / Int{2} + kHalfTurn;
  key = zOrder(static_cast<uint32_t>(std::max<Int>(middle.x, 0)), static_cast<uint32_t>(middle.y));
  size = std::max({high.x - low.x, high.y - low.y, countsHeight ? high.z - low.z : 0});
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(zone.palette.front());
  color = static_cast<uint32_t>(scrambled(halves[0] + scrambled(halves[1])));
}

// A radix sort, of the digits in which the keys differ.
void sortByKey(std::vector<ClusterMember>& members) {
  constexpr int kDigitBits = 11;
  constexpr size_t kDigits = size_t{1} << kDigitBits;
  uint64_t differing = 0;
  for (const ClusterMember& member : members) differing |= member.key ^ members.front().key;
  struct Place {
    uint64_t key;
    uint32_t index;
  };
  std::vector<Place> order(members.size());
  for (uint32_t i = 0; i < members.size(); ++i) order[i] = {members[i].key, i};
  std::vector<Place> spare(members.size());
  for (int shift = std::countr_zero(differing); shift < 64 - std::countl_zero(differing); shift += kDigitBits) {
    std::array<uint32_t, kDigits> starts{};
    for (const Place& place : order) ++starts[(place.key >> shift) % kDigits];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const Place& place : order) spare[starts[(place.key >> shift) % kDigits]++] = place;
    order.swap(spare);
  }
  std::vector<ClusterMember> sorted;
  sorted.reserve(members.size());
  for (const Place& place : order) sorted.push_back(members[place.index]);
  members = std::move(sorted);
}

MemberBlocks blocksOf(std::span<const ClusterMember> members) {
  MemberBlocks blocks;
  for (size_t tier = 0; tier < blocks.size(); ++tier) {
    const size_t count = kBlockSizes[tier];
    blocks[tier].resize(members.size() / count);
    for (size_t first = 0; MemberBlock& block : blocks[tier]) {
      block = {members[first], members[first + count - 1].key, members[first].low.z};
      for (const ClusterMember& member : members.subspan(first, count)) {
        widen(block.hull, member);
        block.hull.size = std::max(block.hull.size, member.size);
        block.hull.isUnmeasured |= member.isUnmeasured;
        block.highestBottom = std::max(block.highestBottom, member.low.z);
        block.isOneColor &= member.color == block.hull.color;
      }
      first += count;
    }
  }
  return blocks;
}

Summary summarize(Members members, Int size) {
  ClusterMember hull;
  hull.high = -(hull.low = glm::ivec3(std::numeric_limits<int32_t>::max()));
  Summary summary{.highestBottom = hull.high.z};
  const auto always = [](const MemberBlock& /*block*/, size_t /*end*/) { return true; };
  scan(members, size, always, [&](const ClusterMember& member, int32_t highestBottom, size_t /*index*/, size_t count) {
    widen(hull, member);
    summary.count += count;
    summary.hasUnmeasured |= member.isUnmeasured;
    summary.largest = std::max(summary.largest, member.size);
    summary.highestBottom = std::max(summary.highestBottom, highestBottom);
  });
  summary.bounds = hull.box();
  return summary;
}

StandIns mergeByColumn(Members members, Int size, int columnShift, std::span<const uint32_t> apart) {
  StandIns standIns;
  const size_t likely = std::min<size_t>(members.size(), 1024);
  standIns.boxes.reserve(likely);
  standIns.zones.reserve(likely);
  standIns.colors.reserve(likely);
  std::array<ClusterMember, 3> hulls;
  size_t open = 0;
  const auto closeColumn = [&] {
    for (const ClusterMember& hull : std::span(hulls).first(open)) {
      standIns.boxes.push_back(hull.box());
      standIns.zones.push_back(hull.handle);
      standIns.colors.push_back(hull.color);
    }
    open = 0;
  };

  auto nextApart = apart.begin();
  const auto isOneColumn = [&](uint64_t key, uint64_t other) { return (key ^ other) >> 2 * columnShift == 0; };
  const auto mayJoin = [&](const MemberBlock& block, size_t end) {
    return block.isOneColor && isOneColumn(block.hull.key, block.lastKey) &&
           (nextApart == apart.end() || *nextApart >= end);
  };
  scan(members, size, mayJoin, [&](const ClusterMember& member, int32_t /*bottom*/, size_t index, size_t /*count*/) {
    if (nextApart != apart.end() && *nextApart == index) {
      ++nextApart;
      return;
    }
    if (!isOneColumn(member.key, hulls[0].key)) closeColumn();
    size_t hull = 0;
    while (hull < open && hull + 1 < hulls.size() && hulls[hull].color != member.color) ++hull;
    if (hull == open) hulls[open++] = member;
    widen(hulls[hull], member);
  });
  closeColumn();
  return standIns;
}

}  // namespace bdg
