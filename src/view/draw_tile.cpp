#include "view/draw_tile.h"

#include <utility>

namespace bdg {

DrawTile::DrawTile(TileKeys& keys, Instances content, const Box& ticks, int ofLevel, std::vector<ZoneRange> zones)
    : key(keys.next++),
      instances(std::move(content)),
      bounds(ticks),
      orientedBox(toOrientedBox(ticks)),
      level(ofLevel),
      ranges(std::move(zones)),
      keys_(keys) {
  const Position origin = toPosition(instances.count > 0 ? instances.origin : orientedBox.centre);
  up = localAxes(origin.lon, origin.lat)[2];
  originHeight = origin.height;
}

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

DrawTileRef DrawTile::part(const std::function<bool(size_t)>& isKept) const {
  std::vector<ZoneRange> kept;
  size_t count = 0;
  for (size_t i = 0; i < ranges.size(); ++i) {
    if (isKept(i)) count += kept.emplace_back(ranges[i]).count;
  }
  if (count == 0) return nullptr;
  Instances copy = Instances::allocate(instances.shape, count, instances.origin);
  for (uint32_t i = 0, from = 0, to = 0; i < ranges.size(); from += ranges[i++].count) {
    if (!isKept(i)) continue;
    copy.copy(to, instances, from, ranges[i].count);
    to += ranges[i].count;
  }
  auto tile = std::make_shared<DrawTile>(keys_, std::move(copy), bounds, level, std::move(kept));
  tile->style = style;
  return tile;
}

void DrawTile::repaint(uint64_t revision) {
  if (std::exchange(paintedAt_, revision) == revision) return;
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
