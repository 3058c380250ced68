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

uint64_t recipeOf(const Face& face) {
  uint64_t recipe = (face.facesForward ? 1 : 2) + (face.isStep ? 2 : 0);
  for (int axis = 0; axis < 3; ++axis) recipe = scrambled(scrambled(recipe) + face.box.low[axis]) + face.box.high[axis];
  return scrambled(recipe);
}

}  // namespace

const DrawTileRef& Composer::derive(uint64_t recipe, auto&& make) {
  auto found = derived_.find(recipe);
  if (found == derived_.end()) {
    DrawTileRef sheet = make();
    found = derived_.try_emplace(recipe).first;
    found->second.composer = this;
    found->second.recipe = recipe;
    found->second.sheet = std::move(sheet);
  }
  Derived& derived = found->second;
  if (!derived.isInUse) inUse_.push_back(&derived);
  derived.isInUse = true;
  derived.leaveCache();
  return derived.sheet;
}

void Composer::composeZone(ZoneTree& tree, Stamp stamp) {
  uint64_t signature = scrambled(tree.root->sheet->level);
  for (const Node* node : tree.drawn) signature += node->signature;
  if (signature == tree.signature) return;

  tree.signature = 0;
  tree.sheets.clear();
  for (const Node* node : tree.drawn) {
    if (node->replaced == node->sheet->instances.count) continue;
    tree.sheets.push_back(node->replaced == 0 ? node->sheet : remainderOf(*node, stamp));
    tree.sheets.back()->level = node->sheet->level;
  }
  if (tree.spec.kind == TileKind::Shell) addSeams(tree, stamp);
  tree.signature = signature;
}

DrawTileRef Composer::remainderOf(const Node& node, Stamp stamp) {
  return derive(node.signature, [&] {
    const Instances& whole = node.sheet->instances;
    const std::vector<Slot>& slots = node.tile.slots;
    Instances rest = Instances::allocate(whole.shape, whole.count - node.replaced, whole.origin);
    for (uint32_t from = 0, end = 0, to = 0; from < whole.count; from = end) {
      const bool isGone = isReplaced(node, slots[from], stamp);
      while (end < whole.count && isReplaced(node, slots[end], stamp) == isGone) ++end;
      if (isGone) continue;
      rest.copy(to, whole, from, end - from);
      to += end - from;
    }
    DrawTile::Run run = node.sheet->runs.front();
    run.count = rest.count;
    return std::make_shared<DrawTile>(keys_, std::move(rest), node.sheet->bounds, node.sheet->level, std::vector{run});
  });
}

void Composer::addSeams(ZoneTree& tree, Stamp stamp) {
  // Each wall goes with the level of the tile that it closes, at the finest grain drawn of that level.
  std::vector<Face> borders;
  ByLevel<TileResolution> grains;
  for (const Node* node : tree.drawn) {
    TileResolution& grain = grains[node->grain.level];
    if (grain.step.x == 0 || node->grain.step.x < grain.step.x) grain = node->grain;
    for (const Face& border : node->tile.borders) {
      if (!isReplaced(*node, border.slot, stamp)) borders.emplace_back(border).slot = node->grain.level;
    }
  }
  std::vector<Face> walls = wallsBetween(std::move(borders));
  sortBy(walls, &Face::slot);

  for (auto first = walls.begin(), last = first; first != walls.end(); first = last) {
    const TileResolution& grain = grains[first->slot];
    Box bounds = first->box;
    uint64_t recipe = scrambled(tree.root->sheet->key + (uint64_t{first->slot} << 56));
    for (; last != walls.end() && last->slot == first->slot; ++last) {
      bounds = bounds | last->box;
      recipe += recipeOf(*last);
    }
    tree.sheets.push_back(derive(recipe, [&] {
      const Zone& zone = *tree.zone;
      Instances faces = toInstances({first, last}, faceScaleOf(grain, tree.spec.finest), zone.palette.front());
      const DrawTile::Run run{tree.zone, faces.count, zone.paletteVersion};
      return std::make_shared<DrawTile>(keys_, std::move(faces), bounds, grain.level, std::vector{run});
    }));
  }
}

std::vector<DrawTileRef> Composer::batch(std::vector<DrawTileRef> sheets) {
  std::vector<DrawTileRef> result;
  const std::vector<size_t> sizes = arrangeInBatches(sheets);
  auto first = sheets.begin();
  for (const size_t size : sizes) {
    result.push_back(size == 1 ? *first : merge({first, size}));
    first += static_cast<ptrdiff_t>(size);
  }
  return result;
}

DrawTileRef Composer::merge(std::span<const DrawTileRef> sheets) {
  const DrawTile& first = *sheets.front();
  uint64_t recipe = scrambled(first.level);
  for (const DrawTileRef& sheet : sheets) recipe += scrambled(~sheet->key);
  return derive(recipe, [&] {
    Box bounds = first.bounds;
    size_t count = 0;
    for (const DrawTileRef& sheet : sheets) {
      bounds = bounds | sheet->bounds;
      count += sheet->instances.count;
    }
    Instances all = Instances::allocate(first.instances.shape, count, middleOf(bounds));
    std::vector<DrawTile::Run> runs;
    uint32_t to = 0;
    for (const DrawTileRef& sheet : sheets) {
      all.copy(to, sheet->instances, 0, sheet->instances.count);
      to += sheet->instances.count;
      const DrawTile::Run& run = sheet->runs.front();
      if (!runs.empty() && runs.back().zone == run.zone && runs.back().paletteVersion == run.paletteVersion) {
        runs.back().count += run.count;
      } else {
        runs.push_back(run);
      }
    }
    return std::make_shared<DrawTile>(keys_, std::move(all), bounds, first.level, std::move(runs));
  });
}

void Composer::noteSettled() {
  for (Derived* derived : inUse_) derived->isWorthKeeping = true;
}

void Composer::retire(Stamp stamp) {
  for (size_t i = inUse_.size(); i-- > 0;) {
    Derived& derived = *inUse_[i];
    if (derived.sheet->chosenAt == stamp) continue;
    if (derived.isWorthKeeping) cache_.put(derived, derived.sheet->level, derived.sheet->instances.count);
    derived.isInUse = false;
    inUse_[i] = inUse_.back();
    inUse_.pop_back();
    if (!derived.isWorthKeeping) derived.evict();
  }
}

void Composer::forget(const std::unordered_set<ZoneHandle>& zones) {
  const auto isForgotten = [&](const DrawTile::Run& run) { return zones.contains(run.zone->handle); };
  for (auto entry = derived_.begin(); entry != derived_.end();) {
    Derived& derived = (entry++)->second;
    if (!std::ranges::any_of(derived.sheet->runs, isForgotten)) continue;
    derived.isWorthKeeping = false;
    if (!derived.isInUse) derived.evict();
  }
}

}  // namespace bdg
