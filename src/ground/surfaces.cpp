#include "ground/surfaces.h"

#include "base/error.h"

namespace bdg {
namespace {

/// From sea level.
constexpr Interval kLand{-500, 9000};
constexpr double kDeepestSea = -11'200;
/// Sea level lies within this of the ellipsoid.
constexpr double kLargestGeoid = 110;
/// Metres. The geoid rises by a few centimetres in this distance.
constexpr double kGeoidSpacing = 500;

/// 1″ times a power of two: the largest that is at most `metres`, give or take a tenth.
int spacingBitsFor(double metres) {
  int bits = 6;
  while (bits < 22 && nominalMetres(Int{2} << bits) <= 1.1 * metres) ++bits;
  return bits;
}

}  // namespace

bool GroundModel::needsSeaLevel(double given) const {
  if (isAboveSea) return true;
  return (hasSeaBed && given < kLargestGeoid) || !kLand.grown(-kLargestGeoid).holds(given);
}

double GroundModel::heightOf(double given, double seaLevel) const {
  if (!needsSeaLevel(given)) return given;
  const double aboveSea = isAboveSea ? given : given - seaLevel;
  if (hasSeaBed && aboveSea < 0 && aboveSea > kDeepestSea) return seaLevel;
  if (!kLand.holds(aboveSea)) return given * kVoidScale;
  return isAboveSea ? given + seaLevel : given;
}

Surfaces::Surfaces(std::optional<double> geoid, const std::optional<GroundModel>& ground)
    : live_(std::make_unique<Live>()) {
  const auto sampled = [&](uint8_t index, double spacing, const Interval& possible, const char* name) {
    surfaces_[index] = HeightField(spacingBitsFor(spacing), possible.grown(kLargestGeoid));
    live_->stores[index].emplace(surfaces_[index], name);
    return Recipe{0, index};
  };
  const Recipe sea = geoid ? Recipe{*geoid} : sampled(0, kGeoidSpacing, {0, 0}, "geoid");
  datums_[static_cast<size_t>(Reference::Sea)] = sea;
  if (!ground) return;

  live_->model = *ground;
  std::optional<Recipe>& land = datums_[static_cast<size_t>(Reference::Ground)];
  // Level ground that no land is like is sampled, and so refused where it is first needed.
  const double level = ground->level ? ground->heightOf(*ground->level, sea.offset) : kVoidScale;
  if (!isVoid(level) && ground->isAboveSea) {
    land = {level, sea.surface};
  } else if (!isVoid(level) && (geoid || !ground->needsSeaLevel(*ground->level))) {
    land = {level};
  } else {
    land = sampled(1, ground->spacing, {kLand.low + sea.offset, kLand.high + sea.offset}, "ground");
  }
}

Datum Surfaces::datumOf(Reference reference) const {
  if (reference == Reference::Ground && !hasGround()) {
    fail(
        "missing-ground",
        "A height above the ground needs a model of the ground. Pass ground: { height, reference } to createAirspace.");
  }
  return knownDatum(reference);
}

bool Surfaces::isWanting() const {
  return std::ranges::any_of(surfaces_,
                             [](const HeightField& each) { return each.store() && each.store()->wanted() > 0; });
}

bool Surfaces::hasChangedSince(const Surfaces& frozen, const Box& area) const {
  return surfaces_[0].hasChangedSince(frozen.surfaces_[0].revision(), area) ||
         surfaces_[1].hasChangedSince(frozen.surfaces_[1].revision(), area);
}

SurfacesRef Surfaces::frozenOver(const Box& area) const {
  const auto copy = std::make_shared<Surfaces>();
  copy->datums_ = datums_;
  copy->hasDropped_ =
      isFrozen() ? hasDropped_
                 : std::ranges::any_of(live_->stores, [](const auto& store) { return store && store->hasDropped(); });
  copy->surfaces_ = {surfaces_[0].frozenOver(area), surfaces_[1].frozenOver(area)};
  return copy;
}

void Surfaces::write(ByteWriter& out, const Box& area, Int step) const {
  out.write(datums_);
  for (const HeightField& surface : surfaces_) surface.write(out, area, step);
}

SurfacesRef Surfaces::read(ByteReader& in) {
  const auto copy = std::make_shared<Surfaces>();
  copy->datums_ = in.read<decltype(datums_)>();
  for (HeightField& surface : copy->surfaces_) surface = HeightField(in);
  return copy;
}

}  // namespace bdg
