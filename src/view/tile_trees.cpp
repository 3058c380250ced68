#include "view/tile_trees.h"

#include <algorithm>

#include "volume/ground_needs.h"
#include "volume/painted.h"

namespace bdg {
namespace {

/// A zone that changes again and again is shown anew at least this often, however incomplete its picture.
constexpr double kOldestPictureMs = 250;

bool isShown(const Zone& zone, const ViewOptions& options) {
  return zone.isVisible && !zone.volume->bounds().empty() && (!options.time || zone.schedule.isActiveAt(*options.time));
}

TileSpec specOf(const Zone& zone, const ViewOptions& options) {
  return {
      .kind = asPainted(*zone.volume) ? TileKind::Boxes : options.style,
      .finest = options.level,
      .slice = options.slice ? std::optional(heightTick(*options.slice)) : std::nullopt,
      .color = zone.palette.front(),
  };
}

}  // namespace

std::unordered_set<ZoneHandle> TileTrees::sync(const ViewOptions& options, double now) {
  std::unordered_set<ZoneHandle> dropped;
  for (auto& [handle, tree] : trees_) {
    const bool isGone = !tree.zone->volume;
    const TileSpec spec = isGone ? tree.spec : specOf(*tree.zone, options);
    const bool looksTheSame = spec.kind == tree.spec.kind && spec.finest == tree.spec.finest;
    if (looksTheSame && tree.zone->volume == tree.source && spec.slice == tree.spec.slice) continue;

    dropped.insert(handle);
    if (isGone || !looksTheSame) {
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

bool TileTrees::isChoiceCurrent(const Frustum& frustum, const ViewOptions& options, Stamp stamp) const {
  bool isCurrent = !options.time ||
                   std::ranges::all_of(chosen_, [&](const ZoneTree* tree) { return isShown(*tree->zone, options); });
  airspace_.index().forEachIn(frustum, [&](const ZoneRef& zone) {
    const auto tree = trees_.find(zone->handle);
    if ((tree == trees_.end() || tree->second.chosenAt != stamp) && isShown(*zone, options) &&
        frustum.test(zone->orientedBounds()) != Visibility::Hidden) {
      isCurrent = false;
    }
  });
  return isCurrent;
}

ZoneTree& TileTrees::treeOf(const ZoneRef& zone, const ViewOptions& options) {
  ZoneTree& tree = trees_[zone->handle];
  if (tree.root) return tree;
  tree.zone = zone;
  tree.source = zone->volume;
  tree.volume = frozen(tree.source);
  tree.spec = rootOf(*tree.volume, specOf(*zone, options));
  tree.root = std::make_unique<Node>(keys_, zone, zone->paletteVersion, tree.spec.resolution,
                                     generateTile(*tree.volume, tree.spec, false), nullptr);
  return tree;
}

void TileTrees::chooseZones(const CullFrustums& frustums, const ViewOptions& options, Stamp stamp) {
  std::vector<ZoneTree*> chosen;
  ByLevel<double> cells;
  airspace_.index().forEachIn(frustums.widest, [&](const ZoneRef& zone) {
    if (!isShown(*zone, options) || frustums.widest.test(zone->orientedBounds()) == Visibility::Hidden) return;
    const auto known = trees_.find(zone->handle);
    const bool isIncumbent = known != trees_.end() && known->second.chosenAt == chosenAt_;
    if (!isIncumbent && frustums.wider.test(zone->orientedBounds()) == Visibility::Hidden) return;
    const DrawTile& root = *chosen.emplace_back(&treeOf(zone, options))->root->drawTile;
    cells.add(root.level, root.instances.count);
  });

  isOverBudget_ = !std::ranges::equal(cells, options.budget, std::less_equal());
  if (isOverBudget_) {
    std::erase_if(chosen, [&](ZoneTree* tree) {
      return frustums.exact.test(tree->zone->orientedBounds()) == Visibility::Hidden;
    });
  }

  for (ZoneTree* tree : chosen) tree->chosenAt = stamp;
  for (ZoneTree* tree : chosen_) {
    if (tree->chosenAt == stamp) continue;
    tree->undraw();
    tree->oldPicture.clear();
  }
  chosen_ = std::move(chosen);
  chosenAt_ = stamp;
}

std::optional<Hit> TileTrees::pickShells(const Ray& ray, const ViewOptions& options) const {
  const Vec3 aside = std::abs(ray.direction.z) < 0.5 ? Vec3(0, 0, 1) : Vec3(1, 0, 0);
  const Frustum needle({ray.origin, ray.direction, aside, 1, 1, 1e-6});
  std::optional<Hit> first;
  airspace_.index().forEachIn(needle, [&](const ZoneRef& zone) {
    const TileSpec spec = specOf(*zone, options);
    if (spec.kind == TileKind::Shell && isShown(*zone, options)) keepNearer(first, pickShell(zone, spec, ray));
  });
  return first;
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
