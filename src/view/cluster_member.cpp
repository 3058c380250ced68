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

}  // namespace

ClusterMember::ClusterMember(const Zone& zone, const Box& box, bool countsHeight)
    : low(box.low), high(box.high), handle(zone.handle) {
  const Int3 middle = (box.low + box.high) / Int{2} + kHalfTurn;
  key = zOrder(static_cast<uint32_t>(std::max<Int>(middle.x, 0)), static_cast<uint32_t>(middle.y));
  size = std::max({high.x - low.x, high.y - low.y, countsHeight ? high.z - low.z : 0});
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(zone.palette.front());
  color = static_cast<uint16_t>(scrambled(halves[0] + scrambled(halves[1])));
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

std::vector<MemberBlock> blocksOf(std::span<const ClusterMember> members) {
  std::vector<MemberBlock> blocks(members.size() / MemberBlock::kSize);
  for (MemberBlock& block : blocks) {
    block = {members.front(), members.front().low.z};
    for (const ClusterMember& member : members.first(MemberBlock::kSize)) {
      widen(block.hull, member);
      block.hull.size = std::max(block.hull.size, member.size);
      block.hull.isUnmeasured |= member.isUnmeasured;
      block.highestBottom = std::max(block.highestBottom, member.low.z);
      block.isOneColor &= member.color == block.hull.color;
    }
    members = members.subspan(MemberBlock::kSize);
  }
  return blocks;
}

Summary summarize(Members members, Int size) {
  ClusterMember hull;
  hull.high = -(hull.low = glm::ivec3(std::numeric_limits<int32_t>::max()));
  Summary summary{.highestBottom = hull.high.z};
  for (size_t i = 0, count = 0; i < members.size(); i += count) {
    const MemberBlock* block = members.blockAt(i, size);
    const ClusterMember& member = block != nullptr ? block->hull : members[i];
    count = block != nullptr ? MemberBlock::kSize : 1;
    if (member.size > size) continue;
    widen(hull, member);
    summary.count += count;
    summary.hasUnmeasured |= member.isUnmeasured;
    summary.largest = std::max(summary.largest, member.size);
    summary.highestBottom = std::max(summary.highestBottom, block != nullptr ? block->highestBottom : member.low.z);
  }
  summary.bounds = hull.box();
  return summary;
}

StandIns mergeByColumn(Members members, Int size, int columnShift, std::span<const uint32_t> apart) {
  StandIns standIns;
  std::array<ClusterMember, 3> hulls;
  size_t open = 0;
  const auto closeColumn = [&] {
    for (const ClusterMember& hull : std::span(hulls).first(open)) {
      standIns.boxes.push_back(hull.box());
      standIns.zones.push_back(hull.handle);
    }
    open = 0;
  };

  auto nextApart = apart.begin();
  const auto isOneColumn = [&](uint64_t key, uint64_t other) { return (key ^ other) >> 2 * columnShift == 0; };
  for (size_t i = 0, count = 0; i < members.size(); i += count) {
    const MemberBlock* block = members.blockAt(i, size);
    const size_t last = i + MemberBlock::kSize - 1;
    const bool isWhole = block != nullptr && block->isOneColor && isOneColumn(block->hull.key, members[last].key) &&
                         (nextApart == apart.end() || *nextApart > last);
    const ClusterMember& member = isWhole ? block->hull : members[i];
    count = isWhole ? MemberBlock::kSize : 1;
    if (nextApart != apart.end() && *nextApart == i) {
      ++nextApart;
    } else if (member.size <= size) {
      if (!isOneColumn(member.key, hulls[0].key)) closeColumn();
      size_t hull = 0;
      while (hull < open && hull + 1 < hulls.size() && hulls[hull].color != member.color) ++hull;
      if (hull == open) hulls[open++] = member;
      widen(hulls[hull], member);
    }
  }
  closeColumn();
  return standIns;
}

}  // namespace bdg
