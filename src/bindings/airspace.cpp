#include "bindings/airspace.h"

#include "bindings/engine.h"
#include "bindings/guard.h"
#include "bindings/volumes.h"
#include "query/counter.h"
#include "tasks/tile_stream.h"
#include "volume/prism.h"

namespace bdg {
namespace {

std::unique_ptr<AirspaceBinding> createAirspace() { return std::make_unique<AirspaceBinding>(); }

std::unique_ptr<Batch> batch(const AirspaceBinding& self) { return std::make_unique<Batch>(self.airspace); }

/// Each window is an array of its start and end, and then those of its weekly hours.
Schedule toSchedule(const val& windows) {
  Schedule schedule;
  for (const val& each : emscripten::vecFromJSArray<val>(windows)) {
    const std::vector<double> times = toVector<double>(each);
    ActiveWindow& window = schedule.windows.emplace_back(ActiveWindow{{times[0], times[1]}});
    for (size_t i = 2; i < times.size(); i += 2) window.weekly.push_back({times[i], times[i + 1]});
  }
  return schedule;
}

/// Returns the change's place in the batch.
size_t stage(Batch& self, const VolumeBinding* volume, const val& rgba, const val& windows) {
  self.changes.push_back({0, volume ? volume->volume : nullptr, toColors(rgba), toSchedule(windows)});
  return self.changes.size() - 1;
}

/// Gives the changes at `places`, which ascend, to the zones with these `handles`, and drops the others.
void commit(Batch& self, const val& places, const val& handles) {
  const std::vector<uint32_t> from = toVector<uint32_t>(places);
  const std::vector<ZoneHandle> to = toVector<ZoneHandle>(handles);
  for (size_t i = 0; i < from.size(); ++i) {
    if (from[i] != i) self.changes[i] = std::move(self.changes[from[i]]);
    self.changes[i].handle = to[i];
  }
  self.airspace->put(std::span(self.changes).first(from.size()));
}

std::unique_ptr<FootprintBinding> footprintOf(const AirspaceBinding& self, ZoneHandle zone) {
  return std::make_unique<FootprintBinding>(dynamic_cast<const Prism&>(*self.airspace->zone(zone).volume).outline());
}

void setVisible(AirspaceBinding& self, ZoneHandle zone, bool isVisible) { self.airspace->setVisible(zone, isVisible); }

void removeZone(AirspaceBinding& self, ZoneHandle zone) { self.airspace->remove(zone); }

std::unique_ptr<Counter> counter(const AirspaceBinding& self, ZoneHandle zone, double level, int containment) {
  return std::make_unique<Counter>(self.airspace->zone(zone).volume, checkedLevel(level),
                                   static_cast<Containment>(containment));
}

double countOf(const Counter& self) { return static_cast<double>(self.count()); }

std::unique_ptr<TileStream> stream(const AirspaceBinding& self, ZoneHandle zone, double level, int containment) {
  return std::make_unique<TileStream>(self.airspace->zone(zone), checkedLevel(level),
                                      static_cast<Containment>(containment), executor());
}

/// The next tile's record, undefined while it is being made, or null at the end.
val advanceStream(TileStream& self) {
  const TileStream::Status status = self.advance();
  if (status != TileStream::Status::Ready) return status == TileStream::Status::Ended ? val::null() : val::undefined();
  std::vector<double> record;
  appendRecord(record, self.current());
  return copyOf(record);
}

}  // namespace

std::vector<Color> toColors(const val& rgba) {
  const std::vector<float> numbers = toVector<float>(rgba);
  std::vector<Color> colors(numbers.size() / 4);
  std::memcpy(colors.data(), numbers.data(), colors.size() * sizeof(Color));
  return colors;
}

void appendRecord(std::vector<double>& records, const Instances& instances) {
  const auto address = reinterpret_cast<uintptr_t>(instances.buffer.bytes().data());
  const Vec3& origin = instances.origin;
  records.insert(records.end(), {static_cast<double>(instances.shape), static_cast<double>(instances.count),
                                 static_cast<double>(address), origin.x, origin.y, origin.z});
}

EMSCRIPTEN_BINDINGS(airspace) {
  emscripten::function("createAirspace", guarded<&createAirspace>);
  emscripten::class_<AirspaceBinding>("Airspace")
      .function("batch", guarded<&batch>)
      .function("footprint", guarded<&footprintOf>)
      .function("setVisible", guarded<&setVisible>)
      .function("remove", guarded<&removeZone>)
      .function("counter", guarded<&counter>)
      .function("stream", guarded<&stream>);
  emscripten::class_<Batch>("Batch")
      .function("stage", guarded<&stage>, emscripten::allow_raw_pointers())
      .function("commit", guarded<&commit>);
  emscripten::class_<Counter, emscripten::base<Task>>("Counter").function("count", guarded<&countOf>);
  emscripten::class_<TileStream>("TileStream").function("advance", guarded<&advanceStream>);
}

}  // namespace bdg
