#pragma once

#include <unordered_map>
#include <unordered_set>

#include "view/tree.h"

namespace bdg {

/// Turns the chosen tiles into draw tiles. Most tiles are one as they are. Three kinds of draw tile are derived from
/// them: what is left of a tile when children replace some of it, the seams of a shell, and batches of small draw
/// tiles. The same ingredients give the same draw tile, key and all, for as long as it is in use or in the cache.
class Composer {
 public:
  Composer(TileKeys& keys, Cache& cache) : keys_(keys), cache_(cache) {}

  /// Brings `tree.drawTiles` up to date with `tree.drawn`.
  void composeZone(ZoneTree& tree, Stamp stamp);

  /// Merges small draw tiles that lie near each other, if there are too many to draw one by one.
  std::vector<DrawTileRef> batch(std::vector<DrawTileRef> drawTiles);

  /// Says that the derived draw tiles in use make a settled picture, which a camera may well come back to.
  void noteSettled();

  /// Derived draw tiles that do not bear this stamp go to the cache if they were in a settled picture, and else are
  /// freed.
  void retire(Stamp stamp);

  /// Frees the cached draw tiles that show any of these zones, or one that has been removed.
  void forget(const std::unordered_set<ZoneHandle>& zones);

  void clear() {
    inUse_.clear();
    derived_.clear();
  }

 private:
  struct Derived final : Cache::Entry {
    Composer* composer = nullptr;
    uint64_t recipe = 0;
    DrawTileRef drawTile;
    bool isInUse = false, isWorthKeeping = false;

    void evict() override { composer->derived_.erase(uint64_t{recipe}); }
  };

  const DrawTileRef& derive(uint64_t recipe, auto&& make);
  DrawTileRef remainderOf(const Node& node, Stamp stamp);
  void addSeams(ZoneTree& tree, Stamp stamp);
  DrawTileRef merge(std::span<const DrawTileRef> drawTiles);

  TileKeys& keys_;
  Cache& cache_;
  std::unordered_map<uint64_t, Derived> derived_;
  std::vector<Derived*> inUse_;
};

}  // namespace bdg
