// Chooses and fetches the ground under a load.

#include "base/sort.h"
#include "volume/ground_needs.h"
#include "volume/relief.h"

namespace bdg {
namespace {

constexpr Box kEverywhere{Int3(-kFullTurn), Int3(kFullTurn)};
constexpr size_t kTilesAtATime = 128;
/// Zones come in order of size, so after this many that do not fit, hardly any will.
constexpr int kMostMisfits = 16;

bool follows(const Extrusion& extrusion, const SurfaceStore& store) {
  bool isSo = false;
  extrusion.limits().forEachSurface([&](const HeightField& surface) { isSo |= &surface == &store.surface(); });
  return isSo;
}

/// The ground under a large zone may be left for `zonesAt` to ask for, which cannot wait for the sea level beneath it.
/// A geoid that comes in pieces answers at once where it has been asked before.
bool needsSeaLevelLater(const Extrusion& extrusion, const SurfaceStore& store) {
  const Surfaces& surfaces = *extrusion.limits().surfaces();
  return &store == surfaces.geoidStore() && surfaces.groundModel().isAboveSea &&
         !isFewTiles(*extrusion.outline(), store.surface().leafBits());
}

/// Adds the missing tiles under some strips, if all of them fit in the budget.
bool addIfFits(std::span<const Box> strips, const SurfaceStore& store, TileList& chosen) {
  const int bits = store.surface().leafBits();
  const auto forEachMissing = [&](auto&& visit) {
    for (const Box& strip : strips) {
      forEachTile(strip, bits, [&](const TileKey& key) {
        if (!chosen.has(key) && !store.has(key)) visit(key);
      });
    }
  };
  const double count = countTiles(strips, bits);
  if (count > SurfaceStore::kBudget) return false;
  if (size_t total = chosen.keys().size(); static_cast<double>(total) + count > SurfaceStore::kBudget) {
    forEachMissing([&](const TileKey& /*key*/) { ++total; });
    if (total > SurfaceStore::kBudget) return false;
  }
  forEachMissing([&](const TileKey& key) { chosen.add(key); });
  return true;
}

Steps choose(std::span<const Extrusion* const> extrusions, const SurfaceStore& store, TileList& chosen) {
  const int bits = store.surface().leafBits();
  // By the area of their bounds, in steps of √2.
  std::array<std::vector<const Extrusion*>, 160> bySize;
  for (const Extrusion* each : extrusions) {
    if (!follows(*each, store) && !needsSeaLevelLater(*each, store)) continue;
    if (isFewTiles(*each->outline(), bits)) {
      addIfFits(std::array{each->footprint()}, store, chosen);
    } else {
      const double area = each->footprint().volume() + 1;
      bySize.at(std::ilogb(area * area)).push_back(each);
    }
    co_yield 20;
  }
  int misfits = 0;
  for (const std::vector<const Extrusion*>& alike : bySize) {
    for (const Extrusion* each : alike) {
      const std::vector<Box> strips = tilesUnder(*each->outline(), each->footprint(), bits);
      if (!addIfFits(strips, store, chosen) && ++misfits == kMostMisfits) co_return;
      co_yield 1000 + 20 * countTiles(strips, bits);
    }
  }
}

}  // namespace

Steps prefetchGround(std::span<const Volume* const> volumes, std::function<void(double share)> report) {
  std::vector<const Extrusion*> extrusions;
  const std::function collect = [&](const Extrusion& each) { extrusions.push_back(&each); };
  for (const Volume* volume : volumes) {
    if (volume != nullptr) volume->forEachExtrusion(kEverywhere, collect);
    co_yield 10;
  }
  if (extrusions.empty()) co_return;

  const Surfaces& surfaces = *extrusions.front()->limits().surfaces();
  for (SurfaceStore* store : {surfaces.geoidStore(), surfaces.groundStore()}) {
    if (store == nullptr) continue;
    TileList chosen;
    co_yield choose(extrusions, *store, chosen);
    // Row by row, a model of tiles needs each of its own for only a short while.
    std::vector<TileKey> keys = chosen.keys();
    sortBy(keys, [](const TileKey& key) { return std::pair(key.y, key.x); });
    co_yield 30 * static_cast<double>(keys.size());
    for (size_t first = 0; first < keys.size(); first += kTilesAtATime) {
      const auto some = std::span(keys).subspan(first, std::min(kTilesAtATime, keys.size() - first));
      while (std::ranges::count_if(some, [&](const TileKey& key) { return !store->request(key); }) > 0) {
        co_yield Steps::kCostOfStep;
      }
      // The geoid's tiles are few beside the ground's.
      const bool isLast = store == surfaces.groundStore() || surfaces.groundStore() == nullptr;
      if (isLast) report(static_cast<double>(first + some.size()) / static_cast<double>(keys.size()));
    }
    for (size_t i = 0; i < extrusions.size() && !store->voidTiles().empty(); ++i) {
      if (follows(*extrusions[i], *store))
        checkVoidsUnder(*extrusions[i]->outline(), extrusions[i]->footprint(), *store);
      co_yield 100 + store->voidTiles().size();
    }
  }
}

}  // namespace bdg
