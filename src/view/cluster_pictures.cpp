#include "view/cluster_pictures.h"

#include <algorithm>

#include "base/sort.h"

namespace bdg {
namespace {

/// A cluster is 2 to this power columns of stand-ins across.
constexpr int kColumnsShift = 5;
/// A wider box would stray too far from the Earth's curve: about 2°.
constexpr int kWidestColumnShift = 24;
/// A zone has a shape of its own if it is more than this share of its cluster's side.
constexpr double kShapedShare = 0.15;
/// Where large zones lie many deep, only the largest have shapes: about this many instances in all.
constexpr double kMostShapeInstances = 16'384;

double estimateInstances(const ClusterMember& member, const TileSpec& spec) {
  const Box cells = member.box().cells(spec.resolution.step);
  return spec.kind == TileKind::Boxes ? cells.volume() : 4 * static_cast<double>(cells.size().x + cells.size().y);
}

Int leastShaped(const Cluster& cluster) { return static_cast<Int>(kShapedShare * static_cast<double>(cluster.side())); }

void updateCost(Cluster& cluster) {
  cluster.cost = 0;
  for (const DrawTileRef& tile : {cluster.standIns, cluster.shapes}) cluster.cost += tile ? tile->instances.count : 0;
}

}  // namespace

std::vector<uint32_t> ClusterPictures::chooseShaped(const Cluster& cluster, Members members) const {
  const TileSpec spec = tree_.specAt(cluster.shift);
  const Int largest = tree_.largestIn(cluster.shift);
  std::vector<uint32_t> shaped;
  Int least = tree_.isLeaf(cluster) ? 0 : leastShaped(cluster);
  for (; least < cluster.summary.largest; least = std::max(least, spec.resolution.step.y) * 5 / 4 + 1) {
    double instances = 0;
    for (uint32_t i = 0; i < members.size() && instances <= kMostShapeInstances; ++i) {
      if (members[i].size <= least || members[i].size > largest) continue;
      shaped.push_back(i);
      instances += estimateInstances(members[i], spec);
    }
    if (instances <= kMostShapeInstances || shaped.size() == 1) break;
    shaped.clear();
  }
  return shaped;
}

bool ClusterPictures::isTrivial(const Cluster& cluster) const {
  const Int3 size = cluster.summary.bounds.size();
  return !tree_.isLeaf(cluster) && cluster.summary.largest <= leastShaped(cluster) &&
         std::max(size.x, size.y) <= cluster.side() / 4;
}

StandIns ClusterPictures::merge(const Cluster& cluster, Members members, std::span<const uint32_t> shaped) const {
  const int columnShift = std::clamp(cluster.shift - kColumnsShift, 0, kWidestColumnShift);
  return mergeByColumn(members, tree_.largestIn(cluster.shift), columnShift, shaped);
}

std::shared_ptr<ClusterJob> ClusterPictures::jobFor(Cluster& cluster) const {
  const Members members = tree_.membersOf(cluster);
  const std::vector<uint32_t> shaped = chooseShaped(cluster, members);
  auto job = std::make_shared<ClusterJob>();
  job->spec = tree_.specAt(cluster.shift);
  job->merged = merge(cluster, members, shaped);
  for (const uint32_t place : shaped) {
    job->shaped.push_back(members[place]);
    job->addVolume(tree_.airspace().zone(members[place].handle).volume, cluster.summary.bounds);
  }
  cluster.hasChangedSinceRequest = false;
  return job;
}

void ClusterPictures::adopt(Cluster& cluster, ClusterJob& job) const {
  auto [standIns, shapes] = job.take();
  cluster.picture = Cluster::Picture::Outdated;
  std::vector<DrawTile::ZoneRange> ranges;
  ranges.reserve(job.shaped.size());
  for (size_t i = 0; i < job.shaped.size(); ++i) {
    ranges.push_back({tree_.airspace().find(job.shaped[i].handle), shapes.counts[i]});
  }
  const auto small =
      std::ranges::count_if(job.shaped, [](const ClusterMember& member) { return member.size <= kSmallSize; });
  const bool isSmall = 2 * static_cast<size_t>(small) > job.shaped.size();
  cluster.shapes = tileOf(cluster, std::move(shapes.instances), std::move(ranges), isSmall ? kSmall : 0);
  cluster.shaped = std::move(job.shaped);
  if (cluster.hasChangedSinceRequest) return patch(cluster);
  setStandIns(cluster, std::move(standIns), job.merged);
  cluster.picture = Cluster::Picture::Final;
}

void ClusterPictures::patch(Cluster& cluster) const {
  // A zone that keeps its footprint keeps its old shape until the new one is ready.
  const Members members = tree_.membersOf(cluster);
  std::vector<uint32_t> places;
  std::vector<ClusterMember> shaped;
  std::vector<bool> isKept;
  for (const ClusterMember& old : cluster.shaped) {
    const auto alike = std::ranges::equal_range(members, old.key, {}, &ClusterMember::key);
    const auto now = std::ranges::find(alike, old.handle, &ClusterMember::handle);
    isKept.push_back(now != alike.end() && now->low.x == old.low.x && now->low.y == old.low.y &&
                     now->size <= tree_.largestIn(cluster.shift));
    if (!isKept.back()) continue;
    places.push_back(static_cast<uint32_t>(now - members.begin()));
    shaped.push_back(old);
  }
  sortBy(places);
  if (cluster.shapes && shaped.size() < isKept.size()) {
    cluster.shapes = cluster.shapes->part([&](size_t range) { return isKept[range]; });
  }
  cluster.shaped = std::move(shaped);

  const StandIns merged = merge(cluster, members, places);
  setStandIns(cluster, generateStandIns(merged.boxes), merged);
  const bool isFinal = places.empty() && chooseShaped(cluster, members).empty();
  cluster.picture = isFinal ? Cluster::Picture::Final : Cluster::Picture::Provisional;
}

void ClusterPictures::setStandIns(Cluster& cluster, Instances boxes, const StandIns& merged) const {
  // To look up a zone misses the cache, so one lends its colour to all the like boxes that follow.
  std::vector<DrawTile::ZoneRange> ranges;
  for (size_t i = 0; i < merged.zones.size(); ++i) {
    if (i == 0 || merged.colors[i] != merged.colors[i - 1]) ranges.push_back({tree_.airspace().find(merged.zones[i])});
    ++ranges.back().count;
  }
  cluster.standIns = tileOf(cluster, std::move(boxes), std::move(ranges), kStandIns | kSmall);
  if (cluster.standIns) cluster.standIns->standsFor = merged.zones;
  updateCost(cluster);
}

DrawTileRef ClusterPictures::tileOf(const Cluster& cluster, Instances instances,
                                    std::vector<DrawTile::ZoneRange> ranges, uint8_t traits) const {
  if (instances.count == 0) return nullptr;
  const Summary& summary = cluster.summary;
  const int level = tree_.specAt(cluster.shift).resolution.level;
  auto tile = std::make_shared<DrawTile>(keys_, std::move(instances), summary.bounds, level, std::move(ranges));
  tile->style = TileStyle::of(tree_.traits() | traits, summary.bounds, summary.highestBottom);
  tile->style.thickness = static_cast<float>(nominalMetres(cluster.side() / 8));
  return tile;
}

}  // namespace bdg
