#include "volume/relief.h"

#include "polygon/scanline.h"

namespace bdg {
namespace {

/// More rows than this take too long to scan. Only the finest spacings have them.
constexpr Int kMostRows = 65'536;

}  // namespace

bool isFewTiles(const Outline& outline, int bits) {
  const Point size = outline.bounds().high - outline.bounds().low;
  return std::max(size.x, size.y) <= kUnitsPerTick << bits;
}

std::vector<Box> tilesUnder(const Outline& outline, const Box& area, int bits) {
  const Box within = outline.bounds().toTicks(area.low.z, area.high.z) & area;
  if (within.empty()) return {};
  const Window tiles = Window::over(flattened(within), {Int{1} << bits, Int{1} << bits, 1});
  if (isFewTiles(outline, bits) || tiles.cells.size().y > kMostRows) return {tiles.cells * tiles.step};
  std::vector<Box> strips;
  for (const Run& run : scanColumns(outline, tiles, Containment::Overlap)) {
    strips.push_back(Box{{run.x0, run.y, 0}, {run.x1, run.y + 1, 1}} * tiles.step);
  }
  return strips;
}

double countTiles(std::span<const Box> areas, int bits) {
  double count = 0;
  for (const Box& area : areas) count += area.cells({Int{1} << bits, Int{1} << bits, 1}).volume();
  return count;
}

void checkVoidsUnder(const Outline& outline, const Box& area, SurfaceStore& store) {
  const Int3 step(store.surface().spacing(), store.surface().spacing(), 1);
  for (const TileKey key : store.voidTiles()) {
    if (!key.overlaps(area)) continue;
    for (const Run& run : scanColumns(outline, Window::over(key.box() & area, step), Containment::Overlap)) {
      store.checkVoids(key, Box{{run.x0, run.y, 0}, {run.x1, run.y + 1, 1}} * step);
    }
  }
}

Relief::Relief(const HeightField& surface, const Outline& outline, const Box& area, int bits) : surface_(&surface) {
  if (!isFewTiles(outline, bits)) strips_ = tilesUnder(outline, area, bits);
}

Interval Relief::over(const Box& area) const {
  Interval found;
  Box joined;
  const auto take = [&] { found = joined.empty() || !isKnown(found) ? found : found | surface_->over(joined); };
  auto strip = std::ranges::upper_bound(strips_, area.low.y, {}, [](const Box& each) { return each.high.y; });
  for (; strip != strips_.end() && strip->low.y < area.high.y; ++strip) {
    const Box part = *strip & flattened(area);
    if (part.empty()) continue;
    if (part.low.x == joined.low.x && part.high.x == joined.high.x && part.low.y == joined.high.y) {
      joined.high.y = part.high.y;
    } else {
      take();
      joined = part;
    }
  }
  take();
  return found.empty() ? surface_->over(area) : found;
}

}  // namespace bdg
