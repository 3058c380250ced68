#include "view/draw_tile.h"

namespace bdg {

DrawTile::DrawTile(TileKeys& keys, Instances content, const Box& ticks, int ofLevel, std::vector<ZoneRange> zones)
    : key(keys.next++),
      instances(std::move(content)),
      bounds(ticks),
      orientedBox(toOrientedBox(ticks)),
      level(ofLevel),
      ranges(std::move(zones)),
      keys_(keys) {}

DrawTile::~DrawTile() {  // NOLINT(bugprone-exception-escape): `deliver` reserved the room for this key.
  if (!isDelivered_) return;
  keys_.released.push_back(key);
  --keys_.delivered;
}

void DrawTile::deliver() {
  if (isDelivered_) return;
  const size_t room = keys_.released.size() + keys_.delivered + 1;
  if (room > keys_.released.capacity()) keys_.released.reserve(2 * room);
  ++keys_.delivered;
  isDelivered_ = true;
}

void DrawTile::repaint() {
  bool changed = false;
  uint32_t from = 0;
  for (ZoneRange& range : ranges) {
    if (range.paletteVersion != range.zone->paletteVersion) {
      range.paletteVersion = range.zone->paletteVersion;
      instances.paint(from, range.count, range.zone->palette.colors());
      changed = true;
    }
    from += range.count;
  }
  if (changed && isDelivered_) ++colorVersion;
}

}  // namespace bdg
