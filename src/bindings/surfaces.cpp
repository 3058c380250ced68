#include "bindings/surfaces.h"

#include "bindings/guard.h"
#include "bindings/volumes.h"
#include "ground/fetch.h"
#include "volume/ground_needs.h"

namespace bdg {
namespace {

/// NaN stands for a model that is a function.
std::optional<double> levelOf(double height) { return std::isnan(height) ? std::nullopt : std::optional(height); }

std::unique_ptr<SurfacesBinding> createSurfaces(double geoid, bool hasGround, double ground, bool isAboveSea,
                                                bool hasSeaBed, bool hasCoarseModel, double spacing) {
  const GroundModel model{levelOf(ground), isAboveSea, hasSeaBed, hasCoarseModel, spacing};
  return std::make_unique<SurfacesBinding>(
      std::make_shared<Surfaces>(levelOf(geoid), hasGround ? std::optional(model) : std::nullopt));
}

/// NaN if it is not the same everywhere.
double constantOf(const SurfacesBinding& self, int reference) {
  const Datum datum = self.surfaces->datumOf(static_cast<Reference>(reference));
  return datum.surface != nullptr ? std::nan("") : datum.offset;
}

bool needsSeaLevel(const SurfacesBinding& self, const val& heights) {
  const GroundModel& model = self.surfaces->groundModel();
  return model.isAboveSea ||
         std::ranges::any_of(toVector<double>(heights), [&](double given) { return model.needsSeaLevel(given); });
}

/// What the models gave at some points, as heights above the ellipsoid. Throws if one cannot be right.
val resolve(const SurfacesBinding& self, bool isGround, const val& lonLat, const val& given, const val& seaLevels) {
  std::vector<double> heights = toVector<double>(given);
  const std::vector<double> sea = toVector<double>(seaLevels);
  for (size_t i = 0; i < heights.size(); ++i) {
    if (isGround) heights[i] = self.surfaces->groundModel().heightOf(heights[i], sea.empty() ? 0 : sea[i]);
    if (!isVoid(heights[i])) continue;
    refuseSample(isGround ? "ground" : "geoid", heights[i] / kVoidScale, lonLat[2 * i].as<double>(),
                 lonLat[2 * i + 1].as<double>());
  }
  return copyOf(heights);
}

std::unique_ptr<Fetch> takeWanted(const SurfacesBinding& self) { return std::make_unique<Fetch>(self.surfaces); }
bool isWanting(const SurfacesBinding& self) { return self.surfaces->isWanting(); }

val plan(Fetch& self, size_t mostPoints) {
  const std::optional<std::span<const double>> points = self.plan(mostPoints);
  return points ? viewOf(*points).call<val>("slice") : val::undefined();
}

void supply(Fetch& self, const val& heights, const val& seaLevels) {
  self.supply(toVector<double>(heights), toVector<double>(seaLevels));
}

std::unique_ptr<Task> prefetch(const VolumeBinding& volume) {
  return std::make_unique<GroundPrefetch>(std::vector{volume.volume.get()});
}

}  // namespace

EMSCRIPTEN_BINDINGS(surfaces) {
  emscripten::function("createSurfaces", guarded<&createSurfaces>);
  emscripten::function("prefetchGround", guarded<&prefetch>);
  emscripten::class_<SurfacesBinding>("Surfaces")
      .function("constantOf", guarded<&constantOf>)
      .function("needsSeaLevel", guarded<&needsSeaLevel>)
      .function("resolve", guarded<&resolve>)
      .function("isWanting", guarded<&isWanting>)
      .function("takeWanted", guarded<&takeWanted>);
  emscripten::class_<Fetch>("Fetch")
      .function("plan", guarded<&plan>)
      .function("isOfGround", guarded<&Fetch::isOfGround>)
      .function("coarseSpacing", guarded<&Fetch::coarseSpacing>)
      .function("supply", guarded<&supply>);
}

}  // namespace bdg
