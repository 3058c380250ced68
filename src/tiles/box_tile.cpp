#include "tiles/box_tile.h"

#include "tiles/box_children.h"
#include "tiles/box_kernel.h"
#include "tiles/filled_part.h"
#include "volume/painted.h"

namespace bdg {
namespace {

/// Cells of one row that are drawn within `box`: whole, or trimmed to it.
struct Stretch {
  Span span;
  Box box;
};

class Trimmer {
 public:
  Trimmer(const Volume& volume, const TileSpec& spec) : volume_(volume), spec_(spec) {}

  /// Halves the span until the volume fills each half, or it is one column.
  void add(const Span& span) {
    const Int3& step = spec_.resolution.step;
    const Box whole = span.cells() * step;
    if (span.isFinal || spec_.resolution.level == spec_.finest) {
      stretches.push_back({span, whole});
      return;
    }
    const std::optional<Part> part = volume_.partIn(whole & spec_.region);
    if (!part) return;
    if (part->isSolid || span.x1 - span.x0 == 1) {
      const Box box = part->bounds.roundedOut(stepOf(spec_.finest));
      const Box cells = box.cells(step);
      stretches.push_back({{span.y, cells.low.x, cells.high.x, cells.low.z, cells.high.z, span.paletteIndex}, box});
      return;
    }
    Span west = span;
    Span east = span;
    west.x1 = east.x0 = span.x0 + (span.x1 - span.x0) / 2;
    add(west);
    add(east);
  }

  std::vector<Stretch> stretches;

 private:
  const Volume& volume_;
  const TileSpec& spec_;
};

std::vector<Stretch> stretchesOf(const FilledPart& filled, const Int3& step) {
  std::vector<Stretch> stretches;
  for (const Span& span : filled.spans) {
    const Box box = span.cells() * filled.step;
    stretches.push_back({{span.y, span.x0, span.x1, floorDiv(box.low.z, step.z), ceilDiv(box.high.z, step.z)}, box});
  }
  return stretches;
}

void write(BoxKernel& kernel, const Stretch& stretch, const Int3& step, bool liftsTop) {
  const auto& [span, box] = stretch;
  if (box == span.cells() * step) return kernel.write(span);
  for (Span column = span; column.x0 < span.x1; ++column.x0) {
    column.x1 = column.x0 + 1;
    kernel.writeTrimmed(box & column.cells() * step, liftsTop);
  }
}

void assignSlots(Tile& tile, std::span<const Stretch> stretches, const BoxChildren& children, const Int3& step) {
  tile.slots.reserve(tile.instances.count);
  for (const auto& [span, box] : stretches) {
    for (Int x = span.x0; x < span.x1; ++x) {
      for (Int z = span.z0; z < span.z1; ++z) {
        const Slot slot = span.isFinal ? kNoSlot : children.slotAt(Int3(x, span.y, z) * step);
        tile.slots.push_back(slot);
        if (slot != kNoSlot) ++tile.children[slot].replaced;
      }
    }
  }
}

Tile tileOf(std::span<const Stretch> stretches, const Volume& volume, const TileSpec& spec) {
  if (stretches.empty()) return {};
  const Int3& step = spec.resolution.step;
  Tile tile{.bounds = stretches.front().box};
  Int count = 0;
  for (const auto& [span, box] : stretches) {
    tile.bounds = tile.bounds | box;
    count += span.count();
  }
  tile.error = sagAcross(glm::min(step, tile.bounds.size()));

  tile.instances = Instances::allocate(Shape::Box, count, middleOf(tile.bounds));
  BoxKernel kernel(tile.instances, Window::over(tile.bounds, step), spec.color);
  std::vector<uint32_t>& paletteIndexes = tile.instances.paletteIndexes;
  const bool isPainted = asPainted(volume) != nullptr;
  for (const Stretch& stretch : stretches) {
    write(kernel, stretch, step, !shrinks(volume));
    if (isPainted) paletteIndexes.resize(paletteIndexes.size() + stretch.span.count(), stretch.span.paletteIndex);
  }
  return tile;
}

Tile makeBoxes(const Volume& volume, const TileSpec& spec, bool hasChildren, const CancelFlag& cancelled) {
  const auto& [level, step] = spec.resolution;
  const Window window = Window::over(spec.region, step);
  std::optional<FilledPart> filled;
  Trimmer trimmer(volume, spec);
  if (shrinks(volume)) {
    trimmer.stretches = stretchesOf(filled.emplace(volume, spec, step), step);
  } else {
    for (const Span& span : drawnCells(volume, window)) {
      if (cancelled) return {};
      trimmer.add(span);
    }
  }
  Tile tile = tileOf(trimmer.stretches, volume, spec);
  if (filled) tile.bounds = spec.region;
  if (!hasChildren || cancelled || tile.bounds.empty()) return tile;

  BoxChildren children(volume, spec);
  tile.childResolution = {level + 1, stepOf(level + 1)};
  tile.children = children.take();
  assignSlots(tile, trimmer.stretches, children, step);
  if (filled) {
    tile.error = std::max(tile.error, filled->errorAgainst(drawnCells(volume, window), tile.childResolution));
  }
  return tile;
}

}  // namespace

Tile generateBoxes(const Volume& volume, const TileSpec& spec, const CancelFlag& cancelled) {
  return makeBoxes(volume, spec, spec.resolution.level < spec.finest, cancelled);
}

Instances trimmedBoxes(const Volume& volume, const TileSpec& spec) {
  return makeBoxes(volume, spec, false, false).instances;
}

TileResolution boxRootResolution(const Box& bounds, int finest) {
  constexpr double kLargeZoneMetres = 20e3;
  constexpr double kMostCellsOfLargeZone = 256;
  const auto cellsAt = [&](int level) { return bounds.cells(stepOf(level)).volume(); };
  const bool isLarge = nominalMetres(std::max(bounds.size().x, bounds.size().y)) > kLargeZoneMetres;
  const double most = isLarge ? kMostCellsOfLargeZone : cellsAt(1);
  int level = 1;
  while (level < std::min(finest, 4) && cellsAt(level + 1) <= most) ++level;
  return {level, stepOf(level)};
}

}  // namespace bdg
