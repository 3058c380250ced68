#include "tiles/tile.h"

#include "tiles/box_kernel.h"
#include "tiles/box_tile.h"
#include "tiles/shell_tile.h"
#include "volume/painted.h"

namespace bdg {
namespace {

/// In the order in which `BoxKernel` writes the cells.
std::vector<uint32_t> paletteIndexesOf(const PaintedVolume& volume, const Spans& spans, int level) {
  std::vector<uint32_t> paletteIndexes;
  for (const Span& span : spans) {
    for (Int x = span.x0; x < span.x1; ++x) {
      for (Int z = span.z0; z < span.z1; ++z) paletteIndexes.push_back(volume.paletteIndexOf({{x, span.y, z}, level}));
    }
  }
  return paletteIndexes;
}

}  // namespace

Tile generateTile(const Volume& volume, const TileSpec& spec, const CancelFlag& cancelled) {
  if (spec.kind == TileKind::Boxes) return generateBoxes(volume, spec, cancelled);
  if (spec.kind == TileKind::Shell) return generateShell(volume, spec, cancelled);
  const Spans spans = volume.cover(Window::over(spec.region, spec.resolution.step), spec.containment);
  Tile tile{.instances = wholeCells(spans, spec.resolution.step, spec.color), .bounds = spec.region};
  if (asPainted(volume))
    tile.instances.paletteIndexes = paletteIndexesOf(*asPainted(volume), spans, spec.resolution.level);
  return tile;
}

Box drawnRegion(const Box& bounds, const TileSpec& spec) {
  Box region = bounds.roundedOut(stepOf(spec.finest));
  if (spec.slice && spec.kind == TileKind::Boxes) {
    const Box layer = Box{Int3(*spec.slice), Int3(*spec.slice + 1)}.roundedOut(stepOf(spec.finest));
    region.low.z = std::max(region.low.z, layer.low.z);
    region.high.z = std::min(region.high.z, layer.high.z);
  }
  return region;
}

TileSpec rootOf(const Volume& volume, TileSpec spec) {
  if (asPainted(volume)) spec.kind = TileKind::Boxes;
  spec.region = drawnRegion(volume.bounds(), spec);
  spec.resolution = (spec.kind == TileKind::Shell ? shellRootResolution : boxRootResolution)(spec.region, spec.finest);
  return spec;
}

void Tile::write(ByteWriter& out) const {
  instances.write(out);
  out.write(bounds);
  out.write(error);
  out.write(childResolution);
  out.write(children);
  out.write(slots);
  out.write(borders);
}

Tile Tile::read(ByteReader& in) {
  return {
      .instances = Instances::read(in),
      .bounds = in.read<Box>(),
      .error = in.read<double>(),
      .childResolution = in.read<TileResolution>(),
      .children = in.readVector<Child>(),
      .slots = in.readVector<Slot>(),
      .borders = in.readVector<Face>(),
  };
}

}  // namespace bdg
