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

TileSpec rootOf(const Volume& volume, TileSpec spec) {
  if (asPainted(volume)) spec.kind = TileKind::Boxes;
  spec.region = volume.bounds().roundedOut(stepOf(spec.finest));
  if (spec.kind == TileKind::Shell) {
    spec.resolution = shellRootResolution(spec.region, spec.finest);
    return spec;
  }
  if (spec.slice) {
    const Box layer = Box{Int3(*spec.slice), Int3(*spec.slice + 1)}.roundedOut(stepOf(spec.finest));
    spec.region.low.z = std::max(spec.region.low.z, layer.low.z);
    spec.region.high.z = std::min(spec.region.high.z, layer.high.z);
  }
  spec.resolution = boxRootResolution(spec.region, spec.finest);
  return spec;
}

void Tile::write(ByteWriter& out) const {
  out.write(instances.shape);
  out.write(instances.count);
  out.write(instances.origin);
  out.write(instances.paletteIndexes);
  out.write(bounds);
  out.write(sag);
  out.write(childResolution);
  out.write(children);
  out.write(slots);
  out.write(borders);
}

Tile Tile::read(ByteReader& in) {
  return {
      .instances = {in.read<Shape>(), in.read<uint32_t>(), in.read<Vec3>(), {}, in.readVector<uint32_t>()},
      .bounds = in.read<Box>(),
      .sag = in.read<double>(),
      .childResolution = in.read<TileResolution>(),
      .children = in.readVector<Child>(),
      .slots = in.readVector<Slot>(),
      .borders = in.readVector<Face>(),
  };
}

}  // namespace bdg
