#include "volume/limits.h"

namespace bdg {
namespace {

Int tickAtOrAbove(double height) {
  const Int tick = heightTick(height);
  return toHeight(tick) == height ? tick : tick + 1;
}

Int firstLayerCentredAtOrAbove(double height, Int step) {
  const Int layer = floorDiv(heightTick(height), step);
  return (toHeight(layer * step) + toHeight((layer + 1) * step)) / 2 >= height ? layer : layer + 1;
}

}  // namespace

Layers layersOf(const HeightRange& range, Int step, Containment containment) {
  if (range.empty()) return {};
  if (containment == Containment::Center) {
    return {firstLayerCentredAtOrAbove(range.bottom, step), firstLayerCentredAtOrAbove(range.top, step)};
  }
  if (containment == Containment::Inside) {
    return {ceilDiv(tickAtOrAbove(range.bottom), step), floorDiv(heightTick(range.top), step)};
  }
  return {floorDiv(heightTick(range.bottom), step), ceilDiv(tickAtOrAbove(range.top), step)};
}

Limits::Spread Limits::over(const Box& footprint) const {
  Spread spread{.everywhere = {-kUnlimited, kUnlimited}};
  const Int west = indexOf(footprint.low.x, 0);
  const Int east = indexOf(footprint.high.x - 1, 0);
  const Int north = indexOf(footprint.high.y - 1, 1);
  for (Int y = indexOf(footprint.low.y, 1); y <= north; ++y) {
    for (Int x = west; x <= east; ++x) {
      const HeightRange& range = patch(x, y);
      if (!range.empty()) spread.somewhere = spread.somewhere | range;
      spread.everywhere = spread.everywhere & range;
    }
  }
  return spread;
}

Int Limits::nextChange(Int tick, int axis) const {
  const Int next = indexOf(tick, axis) + 1;
  return next == patches_.high[axis] ? std::numeric_limits<Int>::max() : next * patchSize_;
}

void Limits::write(ByteWriter& out) const {
  out.write(patchSize_);
  out.write(patches_);
  out.write(ranges_);
}

Limits Limits::read(ByteReader& in) { return {in.read<Int>(), in.read<Box>(), in.readVector<HeightRange>()}; }

}  // namespace bdg
