#include "volume/ground_needs.h"

#include <bit>

#include "code/turns.h"
#include "volume/combined.h"
#include "volume/relief.h"

namespace bdg {
namespace {

using Node = HeightField::Node;

/// Coarse tiles are at most 9° across.
constexpr int kCoarsestBits = 26;

/// Calls `visit(extrusion, store, area)` for each surface that a volume may lack samples of, and each part of a box
/// that is over it.
void forEachNeed(const Volume& volume, const Box& box, auto&& visit) {
  volume.forEachExtrusion(box, [&](const Extrusion& extrusion) {
    const Box footprint = extrusion.footprint();
    extrusion.limits().forEachSurface([&](const HeightField& surface) {
      SurfaceStore* store = surface.store();
      if (store == nullptr || (extrusion.isMeasured() && !store->hasDropped() && store->voidTiles().empty())) return;
      forEachTurn(flattened(box), footprint, [&](const Box& moved) {
        if (moved.overlaps(footprint)) visit(extrusion, *store, moved & footprint);
      });
    });
  });
}

bool isCoarse(const HeightField& surface, const Window& window) {
  return surface.isCoarse(std::min(window.step.x, window.step.y));
}

double mostTilesFor(const HeightField& surface, const Window& window) {
  return isCoarse(surface, window) ? SurfaceStore::kMostMeasured : SurfaceStore::kBudget;
}

bool requestUnder(const Outline& outline, const Box& area, const Window& window, SurfaceStore& store) {
  const HeightField& surface = store.surface();
  const bool needsOnlyRanges = isCoarse(surface, window);
  bool isThere = true;
  for (const Box& strip : tilesUnder(outline, area, surface.leafBits())) {
    if (!isThere && store.wanted() >= SurfaceStore::kMostWanted) break;
    if (needsOnlyRanges && surface.isAll(&Node::isMeasured, strip)) continue;
    forEachTile(strip, surface.leafBits(), [&](const TileKey& key) {
      isThere &= (needsOnlyRanges && surface.find(key) != nullptr) || store.request(key);
    });
  }
  return isThere;
}

}  // namespace

bool isGroundAffordable(const Volume& volume, const Window& window) {
  bool isSo = true;
  forEachNeed(
      volume, window.cells * window.step, [&](const Extrusion& extrusion, SurfaceStore& store, const Box& area) {
        const HeightField& surface = store.surface();
        const double most = mostTilesFor(surface, window);
        isSo &= countTiles(std::array{area}, surface.leafBits()) <= most ||
                countTiles(tilesUnder(*extrusion.outline(), area, surface.leafBits()), surface.leafBits()) <= most;
      });
  return isSo;
}

bool requestGround(const Volume& volume, const Window& window) {
  if (!isGroundAffordable(volume, window)) refuseTooMuchGround();
  bool isThere = true;
  forEachNeed(volume, window.cells * window.step,
              [&](const Extrusion& extrusion, SurfaceStore& store, const Box& area) {
                checkVoidsUnder(*extrusion.outline(), area, store);
                isThere &= requestUnder(*extrusion.outline(), area, window, store);
              });
  return isThere;
}

void requestGroundAt(const Volume& volume, const Window& window) {
  constexpr double kMostTiles = 64;
  forEachNeed(volume, window.cells * window.step,
              [&](const Extrusion& extrusion, SurfaceStore& store, const Box& area) {
                if (countTiles(std::array{area}, store.surface().leafBits()) <= kMostTiles)
                  requestUnder(*extrusion.outline(), area, window, store);
              });
}

bool requestGroundToDraw(const Volume& volume, const Box& box, Int step) {
  bool isThere = true;
  forEachNeed(volume, box, [&](const Extrusion& extrusion, SurfaceStore& store, const Box& area) {
    const HeightField& surface = store.surface();
    if (extrusion.isMeasured() && !store.hasDropped()) return;
    const auto bitsOf = [](Int ticks) { return std::bit_width(static_cast<uint64_t>(ticks)) - 1; };
    // A zone far smaller than a column is drawn at its own size, and none takes more than a few tiles each way.
    const int across = bitsOf(std::max(area.size().x, area.size().y));
    const int wanted = std::clamp<int>(bitsOf(step) + SampleTile::kBits, across - 2, across);
    const int bits = std::max(std::min(wanted, kCoarsestBits), surface.leafBits());
    for (const Box& strip : tilesUnder(*extrusion.outline(), area, bits)) {
      forEachTile(strip, bits, [&](const TileKey& key) { isThere &= store.request(key); });
    }
  });
  return isThere;
}

VolumeRef frozen(const VolumeRef& volume) {
  const Surfaces* surfaces = volume->surfaces();
  if (surfaces == nullptr || surfaces->isFrozen()) return volume;
  // The members of a combination may be at other turns of the Earth.
  const Int3 turn(asCombined(*volume) ? kFullTurn : 0, 0, 0);
  return volume->on(surfaces->frozenOver(flattened({volume->extent().low - turn, volume->extent().high + turn})));
}

bool isOutdated(const Volume& copy, const Volume& volume) {
  const Surfaces* now = volume.surfaces();
  if (now == nullptr) return false;
  bool isSo = false;
  copy.forEachExtrusion(copy.extent(), [&](const Extrusion& extrusion) {
    const Surfaces& then = *extrusion.limits().surfaces();
    if (extrusion.isMeasured() && !then.hasDropped()) return;
    isSo = isSo || now->hasChangedSince(then, extrusion.footprint());
  });
  return isSo;
}

}  // namespace bdg
