#include "tiles/instances.h"

#include <algorithm>

namespace bdg {

void Instances::copy(uint32_t to, const Instances& source, uint32_t from, uint32_t size) {
  const std::span<Matrix> moved = matrices().subspan(to, size);
  std::ranges::copy(source.matrices().subspan(from, size), moved.begin());
  if (const Vec3 shift = source.origin - origin; shift != Vec3(0)) {
    for (Matrix& matrix : moved) matrix.centre = toFloat4(toVec3(matrix.centre) + shift, 1);
  }
  std::ranges::copy(source.colors().subspan(from, size), colors().begin() + to);
  if (shape == Shape::Face) std::ranges::copy(source.lattices().subspan(from, size), lattices().begin() + to);
  if (!source.paletteIndexes.empty()) {
    paletteIndexes.resize(count);
    std::ranges::copy(std::span(source.paletteIndexes).subspan(from, size), paletteIndexes.begin() + to);
  }
}

void Instances::write(ByteWriter& out) const {
  out.write(shape);
  out.write(count);
  out.write(origin);
  out.write(paletteIndexes);
}

Instances Instances::read(ByteReader& in) {
  return {in.read<Shape>(), in.read<uint32_t>(), in.read<Vec3>(), {}, in.readVector<uint32_t>()};
}

void Instances::paint(uint32_t from, uint32_t size, std::span<const Color> palette) const {
  const std::span<Float4> out = colors();
  for (uint32_t i = from; i < from + size; ++i) {
    // An old picture, kept while the zone's new one is made, may have indexes that the new palette lacks.
    out[i] = toFloat4(palette[paletteIndexes.empty() ? 0 : std::min<size_t>(paletteIndexes[i], palette.size() - 1)]);
  }
}

}  // namespace bdg
