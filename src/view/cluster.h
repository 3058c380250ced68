#pragma once

#include "view/cache.h"
#include "view/cluster_member.h"
#include "view/draw_tile.h"
#include "view/level_chooser.h"
#include "view/requests.h"

namespace bdg {

/// A zone that is drawn from a tree of tiles of its own.
struct StandaloneZone {
  explicit StandaloneZone(ZoneRef of) : zone(std::move(of)), bounds(zone->orientedBounds()) {}

  ZoneRef zone;
  OrientedBox bounds;
};

/// The small zones whose middles are in one square of the lattice. They share two tiles: the larger ones have their
/// own shapes in one, and boxes in the other stand in for the rest.
///
/// Four clusters of half the side replace it, together with those of its zones that are too large for them.
struct Cluster final : Cache::Entry {
  enum class Picture : uint8_t {
    Outdated,     ///< Or missing. It must not be drawn.
    Provisional,  ///< It holds every zone, but some lack their own shapes, or have old ones.
    Final,
  };

  Cluster(uint64_t key, int log2Side) : shift(log2Side), first(key & ~mask()) {}

  [[nodiscard]] Int side() const { return Int{1} << shift; }
  [[nodiscard]] uint64_t mask() const { return ~uint64_t{0} >> (64 - 2 * shift); }
  [[nodiscard]] bool holds(uint64_t key) const { return (key & ~mask()) == first; }

  int shift;
  uint64_t first;  ///< The least key in the square.
  Summary summary;
  OrientedBox bounds;

  bool isDivided = false;  ///< The next two are up to date.
  std::array<std::unique_ptr<Cluster>, 4> children;
  std::vector<StandaloneZone> standalone;

  Picture picture = Picture::Outdated;
  DrawTileRef standIns, shapes;       ///< Either may be null.
  std::vector<ClusterMember> shaped;  ///< For each range of `shapes`.
  std::weak_ptr<Request> request;
  bool hasChangedSinceRequest = false;
  uint32_t cost = 0;     ///< Instances. A guess, until its picture has been made once.
  uint32_t penalty = 0;  ///< What replacing it has turned out to cost beyond the estimate.

  Stamp heldAt = 0, shownAt = 0, splitAt = 0;  ///< When it was last needed, last in the picture, and last replaced.
  uint8_t coarseness = LevelChooser::kUnknown;

  void evict() override {
    leaveCache();
    isDivided = false;
    children = {};
    standalone = {};
    picture = Picture::Outdated;
    standIns = shapes = nullptr;
    shaped = {};
  }
};

}  // namespace bdg
