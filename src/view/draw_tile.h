#pragma once

#include <functional>

#include "base/hash.h"
#include "tiles/instances.h"
#include "view/tile_style.h"

namespace bdg {

/// Counts a view's choices of tiles. Whatever bears the latest stamp is in use.
using Stamp = uint32_t;

/// Hands out the keys of a view's draw tiles, and collects those that a renderer has seen and will not see again.
struct TileKeys {
  uint64_t next = 1;
  std::vector<uint64_t> released;
  size_t delivered = 0;  ///< `released` always has room for these too, so that destructors never allocate.
};

/// Instances as a renderer gets them: a tile of the public API. Its matrices never change.
class DrawTile {
 public:
  /// Consecutive instances of one zone, or stand-ins of its colour.
  struct ZoneRange {
    ZoneRef zone;
    uint32_t count = 0;
    uint32_t paletteVersion = 0;  ///< What their colours are from. 0 if they have yet to be painted.
  };

  DrawTile(TileKeys& keys, Instances content, const Box& ticks, int ofLevel, std::vector<ZoneRange> zones);
  DrawTile(const DrawTile&) = delete;
  DrawTile& operator=(const DrawTile&) = delete;
  ~DrawTile();

  /// A new tile with the ranges, by their places, that `isKept` accepts. Null if they are empty.
  [[nodiscard]] std::shared_ptr<DrawTile> part(const std::function<bool(size_t)>& isKept) const;

  /// Brings the colours up to date with the zones' palettes, as of a revision of the airspace.
  void repaint(uint64_t revision);

  /// Says that a renderer is about to see it.
  void deliver();

  const uint64_t key;
  const Instances instances;
  const Box bounds;
  const OrientedBox orientedBox;
  Vec3 up{};  ///< At its origin.
  double originHeight = 0;
  int level;
  TileStyle style;
  std::vector<ZoneRange> ranges;
  std::vector<ZoneHandle> standsFor;  ///< If its boxes are stand-ins, a zone in each.
  uint32_t colorVersion = 0;
  Stamp chosenAt = 0;
  uint64_t lastFrame = 0;  ///< The last that it was in.

 private:
  TileKeys& keys_;
  bool isDelivered_ = false;
  std::optional<uint64_t> paintedAt_;
};

using DrawTileRef = std::shared_ptr<DrawTile>;

}  // namespace bdg
