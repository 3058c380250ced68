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

Limits::Limits(HeightRange range) : given_(range) {}

Limits::Limits(SurfacesRef surfaces, const Limit& lower, const Limit& upper)
    : given_{lower.height, upper.height}, references_{lower.reference, upper.reference} {
  const Datum below = surfaces->datumOf(lower.reference);
  const Datum above = upper.height == kUnlimited ? Datum() : surfaces->datumOf(upper.reference);
  isLevel_ = below.surface == nullptr && above.surface == nullptr;
  if (references_ != std::array{Reference::Ellipsoid, Reference::Ellipsoid}) surfaces_ = std::move(surfaces);
  const HeightRange widest = spreadBy([](const HeightField& surface) { return surface.possible(); }).somewhere;
  checkHeight(widest.bottom, "The lower limit");
  if (widest.top != kUnlimited) checkHeight(widest.top, "The upper limit");
}

const SurfacesRef& Limits::surfaces() const {
  static const SurfacesRef kNone;
  return isLevel_ ? kNone : surfaces_;
}

std::array<Datum, 2> Limits::datums() const {
  const Datum below = surfaces_ ? surfaces_->knownDatum(references_[0]) : Datum();
  const Datum above = surfaces_ && given_.top != kUnlimited ? surfaces_->knownDatum(references_[1]) : Datum();
  return {{{given_.bottom + below.offset, below.surface}, {given_.top + above.offset, above.surface}}};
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
  const auto [low, high] = datums();
  if (!height && low.surface == high.surface) return low.offset < high.offset;
  if (height &&
      ((low.surface == nullptr && *height < low.offset) || (high.surface == nullptr && *height > high.offset))) {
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
  if (isLevel()) return out.write(HeightRange{floor().offset, roof().offset});
  surfaces_->write(out, {}, 1);
  out.write(lower());
  out.write(upper());
}

Limits Limits::read(ByteReader& in) {
  if (in.read<bool>()) return Limits(in.read<HeightRange>());
  return {Surfaces::read(in), in.read<Limit>(), in.read<Limit>()};
}

}  // namespace bdg
