#include "bindings/airspace.h"

#include "bindings/engine.h"
#include "bindings/guard.h"
#include "bindings/volumes.h"
#include "cover/counter.h"
#include "jobs/tile_stream.h"

namespace bdg {
namespace {

std::unique_ptr<AirspaceBinding> createAirspace() { return std::make_unique<AirspaceBinding>(); }

void setVolume(AirspaceBinding& self, ZoneHandle zone, const VolumeBinding& volume) {
  self.airspace->setVolume(zone, volume.volume);
}

void setPalette(AirspaceBinding& self, ZoneHandle zone, const val& rgba) {
  self.airspace->setPalette(zone, toColors(rgba));
}

/// Each window is an array of its start and end, and then those of its weekly hours.
void setSchedule(AirspaceBinding& self, ZoneHandle zone, const val& windows) {
  Schedule schedule;
  for (const val& each : emscripten::vecFromJSArray<val>(windows)) {
    const std::vector<double> times = toVector<double>(each);
    ActiveWindow& window = schedule.windows.emplace_back(ActiveWindow{{times[0], times[1]}});
    for (size_t i = 2; i < times.size(); i += 2) window.weekly.push_back({times[i], times[i + 1]});
  }
  self.airspace->setSchedule(zone, std::move(schedule));
}

void setVisible(AirspaceBinding& self, ZoneHandle zone, bool isVisible) { self.airspace->setVisible(zone, isVisible); }

void removeZone(AirspaceBinding& self, ZoneHandle zone) { self.airspace->remove(zone); }

std::unique_ptr<Counter> counter(const AirspaceBinding& self, ZoneHandle zone, double level, int containment) {
  return std::make_unique<Counter>(self.airspace->zone(zone).volume, checkedLevel(level),
                                   static_cast<Containment>(containment));
}

/// -1 until the count is complete.
double advanceCounter(Counter& self) { return static_cast<double>(self.advance().value_or(-1)); }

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
      .function("setVolume", guarded<&setVolume>)
      .function("setPalette", guarded<&setPalette>)
      .function("setSchedule", guarded<&setSchedule>)
      .function("setVisible", guarded<&setVisible>)
      .function("remove", guarded<&removeZone>)
      .function("counter", guarded<&counter>)
      .function("stream", guarded<&stream>);
  emscripten::class_<Counter>("Counter").function("advance", guarded<&advanceCounter>);
  emscripten::class_<TileStream>("TileStream").function("advance", guarded<&advanceStream>);
}

}  // namespace bdg
