// Compiled for speed.

#include "volume/limits.h"

#include <glm/common.hpp>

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

Limits::Limits(HeightRange range) : given_(range), offsets_(range) {}

Limits::Limits(SurfacesRef surfaces, const Limit& lower, const Limit& upper)
    : given_{lower.height, upper.height}, references_{lower.reference, upper.reference} {
  const Datum below = surfaces->datumOf(lower.reference);
  const Datum above = upper.height == kUnlimited ? Datum() : surfaces->datumOf(upper.reference);
  offsets_ = {lower.height + below.offset, upper.height + above.offset};
  under_ = {below.surface, above.surface};
  if (below.surface != nullptr || above.surface != nullptr) surfaces_ = std::move(surfaces);
  const HeightRange widest = spreadBy([](const HeightField& surface) { return surface.possible(); }).somewhere;
  checkHeight(widest.bottom, "The lower limit");
  if (widest.top != kUnlimited) checkHeight(widest.top, "The upper limit");
}

Int Limits::patchSize() const {
  Int patch = kFullTurn;
  forEachSurface([&](const HeightField& surface) { patch = std::min(patch, surface.patchSize()); });
  return patch;
}

Limits::Spread Limits::over(const Box& footprint) const {
  return spreadBy([&](const HeightField& surface) { return surface.bounded(surface.over(footprint)); });
}

bool Limits::holds(glm::dvec2 place, std::optional<double> height, Role role) const {
  if (!height && under_[0] == under_[1]) return !offsets_.empty();
  if (height &&
      ((under_[0] == nullptr && *height < offsets_.bottom) || (under_[1] == nullptr && *height > offsets_.top))) {
    return false;
  }
  const Spread spread = spreadBy([&](const HeightField& surface) {
    const Interval heights = surface.at(place);
    if (!isKnown(heights) && surface.store() != nullptr) {
      const glm::i64vec2 tick(glm::floor(place));
      surface.store()->request(TileKey::at(tick.x, tick.y, surface.leafBits()));
    }
    return heights;
  });
  const HeightRange& range = role == Role::KeepIn ? spread.everywhere : spread.somewhere;
  return !range.empty() && (!height || (*height >= range.bottom && *height <= range.top));
}

void Limits::write(ByteWriter& out) const {
  out.write(isLevel());
  if (isLevel()) return out.write(offsets_);
  surfaces_->write(out, {}, 1);
  out.write(lower());
  out.write(upper());
}

Limits Limits::read(ByteReader& in) {
  if (in.read<bool>()) return Limits(in.read<HeightRange>());
  return {Surfaces::read(in), in.read<Limit>(), in.read<Limit>()};
}

}  // namespace bdg
