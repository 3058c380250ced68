#include "view/tile_trees.h"

#include <algorithm>
#include <utility>

#include "volume/ground_needs.h"

namespace bdg {
namespace {

/// A zone that changes again and again is shown anew at least this often, however incomplete its picture.
constexpr double kOldestPictureMs = 250;
constexpr size_t kMostIdleTrees = 2048;

uint32_t groundRevisionOf(const ZoneTree& tree) {
  const Surfaces* surfaces = tree.source->surfaces();
  return surfaces != nullptr ? surfaces->revision() : 0;
}

/// Ground comes in many small steps. Each picture is finished before the next is begun, so that none flickers.
bool isDueForGround(const ZoneTree& tree) { return tree.isGroundOutdated && (tree.oldPicture.empty() || !tree.root); }

}  // namespace

bool TileTrees::pollGround() {
  bool isAnyDue = false;
  for (ZoneTree* tree : chosen_) {
    const uint32_t revision = groundRevisionOf(*tree);
    if (std::exchange(tree->groundRevision, revision) != revision) {
      tree->isGroundOutdated = tree->isGroundOutdated || isOutdated(*tree->volume, *tree->source);
    }
    isAnyDue = isAnyDue || isDueForGround(*tree);
  }
  return isAnyDue;
}

std::unordered_set<ZoneHandle> TileTrees::sync(double now) {
  std::unordered_set<ZoneHandle> dropped;
  for (auto& [handle, tree] : trees_) {
    const bool isGone = !tree.zone->volume;
    const TileSpec spec = isGone ? tree.spec : zones_.lookOf(*tree.zone);
    const bool looksTheSame = spec.kind == tree.spec.kind && spec.finest == tree.spec.finest;
    if (looksTheSame && zones_.volumeOf(*tree.zone) == tree.source && !isDueForGround(tree) &&
        spec.slice == tree.spec.slice) {
      const uint8_t traits = zones_.traitsOf(*tree.zone);
      if (traits != (tree.style.traits & ~kSmall)) tree.style = TileStyle::of(traits, *tree.volume, tree.spec.region);
      continue;
    }

    dropped.insert(handle);
    // A picture on no ground at all is not worth keeping, and one for the other role errs the wrong way.
    if (isGone || !looksTheSame || tree.lacksGround || tree.zone->volume->role() != tree.source->role()) {
      tree.oldPicture.clear();
    } else if (tree.root && (tree.oldPicture.empty() || now - tree.oldSince > kOldestPictureMs)) {
      tree.oldPicture = std::move(tree.drawTiles);
      tree.oldSince = now;
    }
    tree.undraw();
    tree.root.reset();
  }
  const auto isDead = [](const ZoneTree* tree) { return !tree->root && tree->oldPicture.empty(); };
  std::erase_if(chosen_, isDead);
  std::erase_if(trees_, [&](const auto& entry) { return isDead(&entry.second); });
  return dropped;
}

bool TileTrees::has(const Zone& zone) const {
  const auto found = trees_.find(zone.handle);
  return found != trees_.end() && found->second.root;
}

ZoneTree& TileTrees::treeOf(const StandaloneZone& standalone) {
  const ZoneRef& zone = standalone.zone;
  ZoneTree& tree = trees_[zone->handle];
  if (tree.root) return tree;
  tree.zone = zone;
  tree.source = zones_.volumeOf(*zone);
  tree.volume = frozen(tree.source);
  tree.groundRevision = groundRevisionOf(tree);
  tree.isGroundOutdated = false;
  tree.bounds = standalone.bounds;
  tree.spec = rootOf(*tree.volume, zones_.lookOf(*zone));
  tree.spec.color = zone->palette.front();
  tree.style = TileStyle::of(zones_.traitsOf(*zone), *tree.volume, tree.spec.region);
  tree.root = std::make_unique<Node>(keys_, zone, zone->paletteVersion, tree.spec.resolution,
                                     generateTile(*tree.volume, tree.spec, false), nullptr);
  return tree;
}

void TileTrees::prepare(const StandaloneZone& zone, const DrawTileRef& shapes) {
  ZoneTree& tree = treeOf(zone);
  if (!shapes) return;
  const auto isOwn = [&](size_t range) { return shapes->ranges[range].zone == zone.zone; };
  if (DrawTileRef own = shapes->part(isOwn)) tree.oldPicture = {std::move(own)};
}

void TileTrees::chooseZones(std::span<const StandaloneZone* const> zones, const CullFrustums& frustums,
                            const ByLevel<double>& budget, Stamp stamp, std::vector<OrientedBox>& unseen) {
  std::vector<ZoneTree*> chosen;
  ByLevel<double> cells;
  for (const StandaloneZone* zone : zones) {
    const auto known = trees_.find(zone->zone->handle);
    if (frustums.isNear(zone->bounds, known != trees_.end() && known->second.chosenAt == chosenAt_)) {
      const DrawTile& root = *chosen.emplace_back(&treeOf(*zone))->root->drawTile;
      cells.add(root.level, root.instances.count);
    } else {
      unseen.push_back(zone->bounds);
    }
  }

  isOverBudget_ = !std::ranges::equal(cells, budget, std::less_equal());
  std::erase_if(chosen, [&](const ZoneTree* tree) {
    if (!isOverBudget_ || frustums.hasComeIn(tree->bounds)) return false;
    unseen.push_back(tree->bounds);
    return true;
  });

  for (ZoneTree* tree : chosen) tree->chosenAt = stamp;
  for (ZoneTree* tree : chosen_) {
    if (tree->chosenAt == stamp) continue;
    tree->undraw();
    tree->oldPicture.clear();
  }
  chosen_ = std::move(chosen);
  chosenAt_ = stamp;
}

void TileTrees::trim() {
  // Those that `prepare` has made wait for their turn.
  const auto isIdle = [&](const auto& entry) {
    return entry.second.chosenAt != 0 && entry.second.chosenAt < chosenAt_;
  };
  if (static_cast<size_t>(std::ranges::count_if(trees_, isIdle)) > kMostIdleTrees) std::erase_if(trees_, isIdle);
}

void TileTrees::prune() {
  for (auto& [handle, tree] : trees_) {
    tree.undraw();
    tree.oldPicture.clear();
    if (!tree.root) continue;
    for (Branch& branch : tree.root->branches) branch.node.reset();
  }
  std::erase_if(chosen_, [](const ZoneTree* tree) { return !tree->root; });
  std::erase_if(trees_, [](const auto& entry) { return !entry.second.root; });
}

}  // namespace bdg
