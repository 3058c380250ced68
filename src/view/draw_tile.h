#pragma once

#include "base/hash.h"
#include "tiles/instances.h"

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
  /// Consecutive instances of one zone.
  struct ZoneRange {
    ZoneRef zone;
    uint32_t count = 0;
    uint32_t paletteVersion = 0;  ///< What their colours are from. 0 if they have yet to be painted.
  };

  DrawTile(TileKeys& keys, Instances content, const Box& ticks, int ofLevel, std::vector<ZoneRange> zones);
  DrawTile(const DrawTile&) = delete;
  DrawTile& operator=(const DrawTile&) = delete;
  ~DrawTile();

  /// Brings the colours up to date with the zones' palettes.
  void repaint();

  /// Says that a renderer is about to see it.
  void deliver();

  /// Of a sphere around the origin that holds the instances.
  [[nodiscard]] double radius() const {
    return orientedBox.radius() + glm::distance(orientedBox.centre, instances.origin);
  }

  const uint64_t key;
  const Instances instances;
  const Box bounds;
  const OrientedBox orientedBox;
  int level;
  std::vector<ZoneRange> ranges;
  uint32_t colorVersion = 0;
  Stamp chosenAt = 0;
  uint64_t lastFrame = 0;  ///< The last that it was in.

 private:
  TileKeys& keys_;
  bool isDelivered_ = false;
};

using DrawTileRef = std::shared_ptr<DrawTile>;

}  // namespace bdg
