// Compiled for speed.
#include <emscripten/em_macros.h>

#include "bindings/airspace.h"
#include "bindings/guard.h"
#include "ground/store.h"
#include "query/point_query.h"

namespace bdg {
namespace {

// Shared with web/.
constexpr size_t kZonesInPlace = 32;

PointQuery query;
std::span<const ZoneHandle> lastZones;
std::array<ZoneHandle, kZonesInPlace> firstZones;

/// NaN means none.
PointQuery::Options optionsOf(double level, double time) {
  return {std::isnan(level) ? std::nullopt : std::optional(checkedLevel(level)),
          std::isnan(time) ? std::nullopt : std::optional(time)};
}

/// Returns how many there are, and leaves the first of them in `firstZones`. Where ground is missing, that is
/// complemented.
int32_t findZones(const Airspace* airspace, double lon, double lat, bool hasHeight, double height, double level,
                  double time) {
  const uint32_t misses = SurfaceStore::misses;
  lastZones =
      query.zonesAt(*airspace, lon, lat, hasHeight ? std::optional(height) : std::nullopt, optionsOf(level, time));
  for (size_t i = 0; i < std::min(lastZones.size(), kZonesInPlace); ++i) firstZones[i] = lastZones[i];
  const auto count = static_cast<int32_t>(lastZones.size());
  return SurfaceStore::misses == misses ? count : ~count;
}

uintptr_t addressOf(const AirspaceBinding& airspace) { return reinterpret_cast<uintptr_t>(airspace.airspace.get()); }
uintptr_t firstZonesAddress() { return reinterpret_cast<uintptr_t>(firstZones.data()); }
val allZones() { return viewOf(lastZones); }

std::unique_ptr<PointBatchQuery> pointBatch(const AirspaceBinding& airspace, const val& coordinates, size_t dimensions,
                                            size_t firstIndex, double level, double time) {
  return std::make_unique<PointBatchQuery>(airspace.airspace, toVector<double>(coordinates), dimensions, firstIndex,
                                           optionsOf(level, time));
}

/// The ends count from `first`.
val takeAnswers(PointBatchQuery& self, uint32_t first) {
  for (uint32_t& end : self.ends) end += first;
  val answers = val::object();
  answers.set("handles", copyOf(self.handles));
  answers.set("ends", copyOf(self.ends));
  self.handles.clear();
  self.ends.clear();
  return answers;
}

}  // namespace

/// A plain export, since a call through Embind costs more than the query.
extern "C" EMSCRIPTEN_KEEPALIVE int32_t zonesAt(const Airspace* airspace, double lon, double lat, bool hasHeight,
                                                double height, double level, double time) {
  return guarded<&findZones>(airspace, lon, lat, hasHeight, height, level, time);
}

EMSCRIPTEN_BINDINGS(points) {
  emscripten::function("addressOf", &addressOf);
  emscripten::function("firstZonesAddress", &firstZonesAddress);
  emscripten::function("allZones", &allZones);
  emscripten::function("pointBatch", guarded<&pointBatch>);
  emscripten::class_<PointBatchQuery, emscripten::base<Task>>("PointBatch")
      .function("takeAnswers", guarded<&takeAnswers>);
}

}  // namespace bdg
