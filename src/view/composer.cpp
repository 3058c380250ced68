#include "view/composer.h"

#include <algorithm>

#include "base/sort.h"
#include "tiles/seam.h"
#include "tiles/shell_tile.h"
#include "view/batches.h"

namespace bdg {
namespace {

bool isReplaced(const Node& node, Slot slot, Stamp stamp) {
  return slot != kNoSlot && node.branches[slot].drawnAt == stamp;
}

}  // namespace

const DrawTileRef& Composer::derive(uint64_t recipe, auto&& make) {
  auto found = derived_.find(recipe);
  if (found == derived_.end()) {
    DrawTileRef drawTile = make();
    found = derived_.try_emplace(recipe).first;
    found->second.composer = this;
    found->second.recipe = recipe;
    found->second.drawTile = std::move(drawTile);
  }
  Derived& derived = found->second;
  if (!derived.isInUse) inUse_.push_back(&derived);
  derived.isInUse = true;
  derived.leaveCache();
  return derived.drawTile;
}

void Composer::composeZone(ZoneTree& tree, Stamp stamp) {
  uint64_t signature = scrambled(tree.root->drawTile->level);
  for (const Node* node : tree.drawn) signature += node->signature;
  if (signature == tree.signature) return;

  tree.signature = 0;
  tree.drawTiles.clear();
  for (const Node* node : tree.drawn) {
    if (node->replaced == node->drawTile->instances.count) continue;
    tree.drawTiles.push_back(node->replaced == 0 ? node->drawTile : remainderOf(*node, stamp));
    tree.drawTiles.back()->level = node->drawTile->level;
  }
  if (tree.spec.kind == TileKind::Shell) addSeams(tree, stamp);
  tree.signature = signature;
}

DrawTileRef Composer::remainderOf(const Node& node, Stamp stamp) {
  return derive(node.signature, [&] {
    const Instances& whole = node.drawTile->instances;
    const std::vector<Slot>& slots = node.tile.slots;
    Instances rest = Instances::allocate(whole.shape, whole.count - node.replaced, whole.origin);
    for (uint32_t from = 0, end = 0, to = 0; from < whole.count; from = end) {
      const bool isGone = isReplaced(node, slots[from], stamp);
      while (end < whole.count && isReplaced(node, slots[end], stamp) == isGone) ++end;
      if (isGone) continue;
      rest.copy(to, whole, from, end - from);
      to += end - from;
    }
    DrawTile::ZoneRange range = node.drawTile->ranges.front();
    range.count = rest.count;
    return std::make_shared<DrawTile>(keys_, std::move(rest), node.drawTile->bounds, node.drawTile->level,
                                      std::vector{range});
  });
}

void Composer::addSeams(ZoneTree& tree, Stamp stamp) {
  // Each wall goes with the level of the tile that it closes, at the finest resolution drawn of that level.
  std::vector<Face> borders;
  ByLevel<TileResolution> resolutions;
  for (const Node* node : tree.drawn) {
    TileResolution& resolution = resolutions[node->resolution.level];
    if (resolution.step.x == 0 || node->resolution.step.x < resolution.step.x) resolution = node->resolution;
    for (const Face& border : node->tile.borders) {
      if (!isReplaced(*node, border.slot, stamp)) borders.emplace_back(border).slot = node->resolution.level;
    }
  }
  std::vector<Face> walls = wallsBetween(std::move(borders));
  sortBy(walls, &Face::slot);

  for (auto first = walls.begin(), last = first; first != walls.end(); first = last) {
    const TileResolution& resolution = resolutions[first->slot];
    Box bounds = first->box;
    uint64_t recipe = scrambled(tree.root->drawTile->key + (uint64_t{first->slot} << 56));
    for (; last != walls.end() && last->slot == first->slot; ++last) {
      bounds = bounds | last->box;
      recipe += signatureOf(*last);
    }
    tree.drawTiles.push_back(derive(recipe, [&] {
      const Zone& zone = *tree.zone;
      Instances faces = toInstances({first, last}, faceScaleOf(resolution, tree.spec.finest), zone.palette.front());
      const DrawTile::ZoneRange range{tree.zone, faces.count, zone.paletteVersion};
      return std::make_shared<DrawTile>(keys_, std::move(faces), bounds, resolution.level, std::vector{range});
    }));
  }
}

std::vector<DrawTileRef> Composer::batch(std::vector<DrawTileRef> drawTiles) {
  std::vector<DrawTileRef> result;
  const std::vector<size_t> sizes = arrangeInBatches(drawTiles);
  auto first = drawTiles.begin();
  for (const size_t size : sizes) {
    result.push_back(size == 1 ? *first : merge({first, size}));
    first += static_cast<ptrdiff_t>(size);
  }
  return result;
}

DrawTileRef Composer::merge(std::span<const DrawTileRef> drawTiles) {
  const DrawTile& first = *drawTiles.front();
  uint64_t recipe = scrambled(first.level + (first.style.traits << 8));
  for (const DrawTileRef& drawTile : drawTiles) recipe += scrambled(~drawTile->key);
  return derive(recipe, [&] {
    Box bounds = first.bounds;
    TileStyle style = first.style;
    size_t count = 0;
    for (const DrawTileRef& drawTile : drawTiles) {
      style = style | drawTile->style;
      bounds = bounds | drawTile->bounds;
      count += drawTile->instances.count;
    }
    Instances all = Instances::allocate(first.instances.shape, count, middleOf(bounds));
    std::vector<DrawTile::ZoneRange> ranges;
    uint32_t to = 0;
    for (const DrawTileRef& drawTile : drawTiles) {
      all.copy(to, drawTile->instances, 0, drawTile->instances.count);
      to += drawTile->instances.count;
      for (const DrawTile::ZoneRange& range : drawTile->ranges) {
        if (!ranges.empty() && ranges.back().zone == range.zone &&
            ranges.back().paletteVersion == range.paletteVersion) {
          ranges.back().count += range.count;
        } else {
          ranges.push_back(range);
        }
      }
    }
    auto merged = std::make_shared<DrawTile>(keys_, std::move(all), bounds, first.level, std::move(ranges));
    merged->style = style;
    for (const DrawTileRef& drawTile : drawTiles) {
      merged->standsFor.insert(merged->standsFor.end(), drawTile->standsFor.begin(), drawTile->standsFor.end());
    }
    return merged;
  });
}

void Composer::noteSettled() {
  for (Derived* derived : inUse_) derived->isWorthKeeping = true;
}

void Composer::retire(Stamp stamp) {
  for (size_t i = inUse_.size(); i-- > 0;) {
    Derived& derived = *inUse_[i];
    if (derived.drawTile->chosenAt == stamp) continue;
    if (derived.isWorthKeeping) cache_.put(derived, derived.drawTile->level, derived.drawTile->instances.count);
    derived.isInUse = false;
    inUse_[i] = inUse_.back();
    inUse_.pop_back();
    if (!derived.isWorthKeeping) derived.evict();
  }
}

void Composer::forget(const std::unordered_set<ZoneHandle>& zones) {
  const auto isForgotten = [&](const DrawTile::ZoneRange& range) {
    return !range.zone->volume || zones.contains(range.zone->handle);
  };
  for (auto entry = derived_.begin(); entry != derived_.end();) {
    Derived& derived = (entry++)->second;
    if (!std::ranges::any_of(derived.drawTile->ranges, isForgotten)) continue;
    derived.isWorthKeeping = false;
    if (!derived.isInUse) derived.evict();
  }
}

}  // namespace bdg
