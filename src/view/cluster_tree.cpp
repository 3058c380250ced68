#include "view/cluster_tree.h"

#include <algorithm>
#include <bit>

#include "tiles/shell_tile.h"

namespace bdg {
namespace {

/// Of the clusters that hold any of these keys, or else of all.
void outdate(Cluster& cluster, const std::optional<std::vector<uint64_t>>& keys) {
  if (keys && std::ranges::none_of(*keys, [&](uint64_t key) { return cluster.holds(key); })) return;
  cluster.isDivided = false;
  cluster.picture = Cluster::Picture::Outdated;
  cluster.hasChangedSinceRequest = true;
  cluster.penalty = 0;
  for (const auto& child : cluster.children) {
    if (child) outdate(*child, keys);
  }
}

void describe(Cluster& cluster, const Summary& summary) {
  cluster.summary = summary;
  cluster.bounds = toOrientedBox(summary.bounds);
  if (cluster.cost == 0) cluster.cost = std::min(summary.count, 256U);
}

/// Both are in order, and `members` then has them all.
void mergeInto(std::vector<ClusterMember>& members, std::vector<ClusterMember> added) {
  if (members.empty()) return members.swap(added);
  auto end = static_cast<ptrdiff_t>(members.size());
  members.resize(members.size() + added.size());
  for (auto left = static_cast<ptrdiff_t>(added.size()); left > 0; --left) {
    const auto begin = members.begin();
    const auto place = std::ranges::upper_bound(begin, begin + end, added[left - 1].key, {}, &ClusterMember::key);
    std::copy_backward(place, begin + end, begin + end + left);
    place[left - 1] = added[left - 1];
    end = place - begin;
  }
}

}  // namespace

void ClusterTree::replace(std::optional<std::span<const ZoneHandle>> handles, std::vector<ClusterMember> added) {
  std::optional<std::vector<uint64_t>> changed;
  if (handles) {
    changed.emplace();
    for (const ClusterMember& member : added) changed->push_back(member.key);
    std::erase_if(members_, [&](const ClusterMember& member) {
      const bool isGone = member.handle >= handles->front() && member.handle <= handles->back() &&
                          std::ranges::binary_search(*handles, member.handle);
      if (isGone) changed->push_back(member.key);
      return isGone;
    });
    if (changed->empty()) return;
  } else {
    members_ = {};
  }
  sortByKey(added);
  mergeInto(members_, std::move(added));
  blocks_ = blocksOf(members_);
  if (root_) outdate(*root_, changed);
  findRoot();
}

void ClusterTree::findRoot() {
  fewZones_.clear();
  if (members_.size() <= kFewZones) {
    root_.reset();
    members_.shrink_to_fit();
    for (const ClusterMember& member : members_) fewZones_.emplace_back(airspace_.find(member.handle));
    return;
  }
  // The root is so wide that its picture is a few boxes, which any budget and the first frame can afford.
  const Summary all = summarize({{members_}, 0, blocks_}, kFullTurn);
  const uint64_t first = members_.front().key;
  const uint64_t last = members_.back().key;
  const int forLargest = std::min<int>(std::bit_width(static_cast<uint32_t>(all.largest)) + 4, 32);
  if (!root_ || !root_->holds(first) || !root_->holds(last) || root_->shift < forLargest) {
    const int forAll = std::min<int>((std::bit_width(first ^ last) + 1) / 2 + 3, 32);
    const int forLevel = std::min<int>(std::bit_width(static_cast<uint32_t>(stepOf(look_.finest).x)) + 6, 32);
    root_ = std::make_unique<Cluster>(first, std::max({forAll, forLargest, forLevel}));
  }
  describe(*root_, all);
}

Members ClusterTree::membersOf(const Cluster& cluster) const {
  const auto first = std::ranges::lower_bound(members_, cluster.first, {}, &ClusterMember::key);
  const auto end = std::ranges::upper_bound(members_, cluster.first | cluster.mask(), {}, &ClusterMember::key);
  return {{first, end}, static_cast<size_t>(first - members_.begin()), blocks_};
}

void ClusterTree::divide(Cluster& cluster) const {
  const int shift = cluster.shift - 1;
  const Int largest = largestIn(shift);
  cluster.standalone.clear();
  if (cluster.summary.largest > largest) {
    const Int largestHere = largestIn(cluster.shift);
    for (const ClusterMember& member : membersOf(cluster)) {
      if (member.size > largest && member.size <= largestHere) {
        cluster.standalone.emplace_back(airspace_.find(member.handle));
      }
    }
  }
  for (uint64_t quarter = 0; std::unique_ptr<Cluster>& child : cluster.children) {
    if (!child) child = std::make_unique<Cluster>(cluster.first | quarter << 2 * shift, shift);
    ++quarter;
    const Summary summary = summarize(membersOf(*child), largest);
    if (summary.count > 0) {
      describe(*child, summary);
    } else {
      child.reset();
    }
  }
  cluster.isDivided = true;
}

TileSpec ClusterTree::specAt(int shift) const {
  // As for a zone of its own, a shell has up to 64 columns across, and boxes are twice as large.
  const Int column = Int{1} << std::max(shift - 6, 0);
  TileSpec spec = look_;
  if (spec.kind == TileKind::Shell) {
    spec.resolution = shellResolutionFor(column, spec.finest);
    return spec;
  }
  int level = spec.finest;
  while (level > 1 && stepOf(level).y < 2 * column) --level;
  spec.resolution = {level, stepOf(level)};
  return spec;
}

}  // namespace bdg
