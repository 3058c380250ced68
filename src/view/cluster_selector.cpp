#include "view/cluster_selector.h"

#include <algorithm>

namespace bdg {
namespace {

/// The rest is kept for the detail of standalone zones.
constexpr double kShareOfBudget = 0.75;

// Work that can wait is spread over frames. Its unit is the scan of one member, some 3 ns.
constexpr double kWorkInChoice = 50'000, kWorkOfRequest = 8000, kWorkOfShape = 200, kWorkOfRoot = 4000;

/// Of merging a cluster's members into stand-ins. Where they are many, most come in blocks.
double workOfMerging(const Cluster& cluster) {
  return std::min<double>(cluster.summary.count, 8000 + cluster.summary.count / 8.0);
}

}  // namespace

ClusterSelector::ClusterSelector(const Choice& choice, ShownZones& zones, TileTrees& trees, Cache& cache)
    : choice_(choice), zones_(zones), trees_(trees), cache_(cache), rule_(choice.options, choice.frustums) {}

ClusterSelector::Outcome ClusterSelector::choose() && {
  const std::span<ClusterTree> trees = zones_.clusterTrees();
  for (const ClusterTree& tree : trees) {
    for (const StandaloneZone& zone : tree.fewZones()) outcome_.standalone.push_back(&zone);
    Cluster* root = tree.root();
    if (root == nullptr) continue;
    if (choice_.frustums.isNear(root->bounds, root->shownAt == choice_.previous)) {
      hold(tree, *root);
      if (root->picture == Cluster::Picture::Outdated) ClusterPictures(tree, choice_.keys).patch(*root);
      spent_.add(tree.specAt(root->shift).resolution.level, root->cost);
      show(tree, *root);
    } else {
      outcome_.unseen.push_back(root->bounds);
    }
  }
  while (!heap_.empty()) {
    std::ranges::pop_heap(heap_, {}, &Candidate::priority);
    const Candidate candidate = heap_.back();
    heap_.pop_back();
    if (!split(candidate)) draw(candidate);
  }
  for (const ClusterTree& tree : trees) {
    if (tree.root() != nullptr) retire(*tree.root());
  }
  return std::move(outcome_);
}

/// Keeps it from the cache, and takes in its tiles if they have just been made.
void ClusterSelector::hold(const ClusterTree& tree, Cluster& cluster) {
  if (cluster.leaveCache()) ++outcome_.cacheHits;
  cluster.heldAt = choice_.stamp;
  if (const auto finished = Requests::takeFinished(cluster.request)) {
    ClusterPictures(tree, choice_.keys).adopt(cluster, static_cast<ClusterJob&>(*finished->job));
    ++outcome_.generated;
  }
}

/// It is to be in the picture, as it is or split.
void ClusterSelector::show(const ClusterTree& tree, Cluster& cluster) {
  cluster.shownAt = choice_.stamp;
  const bool isIncumbent = cluster.splitAt == choice_.previous;
  const Candidate candidate{Choice::priorityOf(nominalMetres(cluster.side()) / 64,
                                               choice_.distanceTo(cluster.bounds, isIncumbent), isIncumbent),
                            &tree, &cluster};
  if (!wantsSplit(tree, cluster, choice_.distanceTo(cluster.bounds, isIncumbent))) return draw(candidate);
  heap_.push_back(candidate);
  std::ranges::push_heap(heap_, {}, &Candidate::priority);
}

bool ClusterSelector::wantsSplit(const ClusterTree& tree, Cluster& cluster, double distance) {
  if (tree.isLeaf(cluster)) return false;
  const TileResolution finer = tree.specAt(cluster.shift - 1).resolution;
  const DetailRule::Step step = rule_.stepOfCluster(tree.specAt(cluster.shift).resolution, finer, cluster.side() / 64);
  cluster.coarseness = rule_.choose(step, distance, cluster.coarseness);
  if (cluster.coarseness > 0) return false;
  const bool isHeldBack = choice_.isHeldBack(finer.level) && cluster.splitAt != choice_.previous;
  outcome_.isDeferring = outcome_.isDeferring || isHeldBack;
  return !isHeldBack;
}

bool ClusterSelector::split(const Candidate& candidate) {
  const ClusterTree& tree = *candidate.tree;
  Cluster& cluster = *candidate.cluster;
  const bool wasSplit = cluster.splitAt == choice_.previous;
  if (isFull_ || (!cluster.isDivided && !wasSplit && !afford(cluster.summary.count / 32.0))) return false;
  if (!cluster.isDivided) tree.divide(cluster);

  std::vector<Cluster*> children;
  double cost = cluster.penalty;
  for (const auto& child : cluster.children) {
    if (!child || !choice_.frustums.isNear(child->bounds, child->shownAt == choice_.previous)) continue;
    children.push_back(child.get());
    hold(tree, *child);
    // Once it is split, to go back to the parent would flicker.
    const ClusterPictures pictures(tree, choice_.keys);
    if (child->picture == Cluster::Picture::Outdated &&
        (wasSplit || (pictures.isTrivial(*child) && afford(kWorkOfRequest)))) {
      pictures.patch(*child);
    }
    cost += child->cost;
  }
  const TileSpec finer = tree.specAt(cluster.shift - 1);
  for (const StandaloneZone& zone : cluster.standalone) {
    if (choice_.frustums.isNear(zone.bounds, wasSplit)) cost += finer.kind == TileKind::Shell ? 12 : 2;
  }

  ByLevel<double> spent = spent_;
  spent.add(tree.specAt(cluster.shift).resolution.level, -static_cast<double>(cluster.cost));
  spent.add(finer.resolution.level, cost);
  for (const int level : {0, finer.resolution.level}) {
    isFull_ = isFull_ || spent[level] > kShareOfBudget * choice_.options.budget[level];
  }
  if (isFull_) return false;  // Nothing farther away may take the room.
  spent_ = spent;
  if (!wasSplit && !isReady(candidate, children)) return false;

  cluster.splitAt = choice_.stamp;
  outcome_.lastSplit = &cluster;
  for (const StandaloneZone& zone : cluster.standalone) outcome_.standalone.push_back(&zone);
  for (Cluster* child : children) show(tree, *child);
  for (const auto& child : cluster.children) {
    if (child && child->shownAt != choice_.stamp) outcome_.unseen.push_back(child->bounds);
  }
  return true;
}

/// Whether all that replaces a cluster is there. It sets the rest going.
bool ClusterSelector::isReady(const Candidate& candidate, std::span<Cluster* const> children) {
  bool hasAll = true;
  for (Cluster* child : children) {
    if (child->picture != Cluster::Picture::Outdated) continue;
    request(*candidate.tree, *child, candidate.priority);
    hasAll = false;
  }
  for (const StandaloneZone& zone : candidate.cluster->standalone) {
    if (trees_.has(*zone.zone) || !choice_.frustums.isNear(zone.bounds, false)) continue;
    if (!afford(kWorkOfRoot)) return false;
    trees_.prepare(zone, candidate.cluster->shapes);
  }
  return hasAll;
}

void ClusterSelector::draw(const Candidate& candidate) {
  Cluster& cluster = *candidate.cluster;
  if (cluster.summary.hasUnmeasured && !zones_.unmeasured().requestGround(cluster.summary.bounds, cluster.shift)) {
    outcome_.wantsGround = true;
  }
  if (cluster.picture != Cluster::Picture::Final) request(*candidate.tree, cluster, candidate.priority);
  for (const DrawTileRef& tile : {cluster.standIns, cluster.shapes}) {
    if (!tile) continue;
    outcome_.drawTiles.push_back(tile);
    outcome_.spent.add(tile->level, tile->instances.count);
  }
}

void ClusterSelector::request(const ClusterTree& tree, Cluster& cluster, double priority) {
  if (cluster.request.expired() && !afford(0)) return;
  outcome_.isWaiting = true;
  choice_.requests.want(cluster.request, priority, [&] {
    const std::shared_ptr<ClusterJob> job = ClusterPictures(tree, choice_.keys).jobFor(cluster);
    work_ += kWorkOfRequest + workOfMerging(cluster) + kWorkOfShape * static_cast<double>(job->shaped.size());
    return Request{job};
  });
}

bool ClusterSelector::afford(double work) {
  const bool isSpent = work_ >= kWorkInChoice;
  outcome_.isPacing = outcome_.isPacing || isSpent;
  work_ += work;
  return !isSpent;
}

/// Children go to the cache before their parents, and so leave it first.
void ClusterSelector::retire(Cluster& cluster) {
  if (cluster.heldAt < choice_.previous) return;
  for (const auto& child : cluster.children) {
    if (child) retire(*child);
  }
  if (cluster.heldAt == choice_.previous) {
    cache_.put(cluster,
               (cluster.shapes     ? cluster.shapes->level
                : cluster.standIns ? cluster.standIns->level
                                   : 1),
               cluster.cost);
  }
}

}  // namespace bdg
