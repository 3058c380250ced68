#include "bindings/airspace.h"

#include "bindings/engine.h"
#include "bindings/guard.h"
#include "bindings/volumes.h"
#include "query/counter.h"
#include "tasks/tile_stream.h"
#include "volume/ground_needs.h"

namespace bdg {
namespace {

std::unique_ptr<AirspaceBinding> createAirspace() { return std::make_unique<AirspaceBinding>(); }

std::unique_ptr<Batch> createBatch() { return std::make_unique<Batch>(); }

/// Returns the change's place in the batch.
size_t stage(Batch& self, const VolumeBinding* volume, const val& rgba, const val& times) {
  std::vector<Color> colors = toColors(rgba);
  const auto palette = colors.empty() ? std::nullopt : std::optional(Palette(std::move(colors)));
  return self.changes.push({0, volume ? volume->volume : nullptr, palette, Schedule::unpack(toVector<double>(times))});
}

/// `handles` has one for each change. The changes at the places in `sameShapes` leave their zones' volumes alone.
void commit(AirspaceBinding& self, Batch& batch, const val& handles, const val& sameShapes, const val& removals) {
  for (uint32_t place = 0; const ZoneHandle handle : toVector<ZoneHandle>(handles))
    batch.changes[place++].handle = handle;
  batch.sameShapes = toVector<uint32_t>(sameShapes);
  batch.removals = toVector<ZoneHandle>(removals);
  self.airspace->commit(batch);
}

bool tidy(AirspaceBinding& self) { return self.airspace->tidy(); }

val boundsOfZone(const AirspaceBinding& self, ZoneHandle zone) { return boundsOf(*self.airspace->zone(zone).volume); }

std::unique_ptr<VolumeBinding> volumeOf(const AirspaceBinding& self, ZoneHandle zone) {
  return toBinding(self.airspace->zone(zone).volume);
}

bool isActive(const AirspaceBinding& self, ZoneHandle zone, double time) {
  return self.airspace->zone(zone).schedule.isActiveAt(time);
}

std::unique_ptr<Task> prefetchUnder(const Batch& self) { return std::make_unique<GroundPrefetch>(self.volumes()); }

void setVisible(AirspaceBinding& self, ZoneHandle zone, bool isVisible) { self.airspace->setVisible(zone, isVisible); }

void removeZone(AirspaceBinding& self, ZoneHandle zone) { self.airspace->remove(zone); }

std::unique_ptr<Counter> counter(const AirspaceBinding& self, ZoneHandle zone, double level, int containment) {
  return std::make_unique<Counter>(self.airspace->zone(zone).volume, checkedLevel(level),
                                   containmentOf(self, zone, containment));
}

double countOf(const Counter& self) { return static_cast<double>(self.count()); }

std::unique_ptr<TileStream> stream(const AirspaceBinding& self, ZoneHandle zone, double level, int containment) {
  return std::make_unique<TileStream>(self.airspace->zone(zone), checkedLevel(level),
                                      containmentOf(self, zone, containment), executor());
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

Containment containmentOf(const AirspaceBinding& airspace, ZoneHandle zone, int given) {
  return given < 0 ? airspace.airspace->zone(zone).volume->containment() : static_cast<Containment>(given);
}

val boundsOf(const Volume& volume) {
  const auto [low, high] = volume.corners();
  const bool wraps = high.lon > 180;
  return copyOf<double>({low.lon, low.lat, wraps ? high.lon - 360 : high.lon, high.lat, low.height, high.height});
}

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
  emscripten::function("createBatch", guarded<&createBatch>);
  emscripten::class_<AirspaceBinding>("Airspace")
      .function("commit", guarded<&commit>)
      .function("tidy", guarded<&tidy>)
      .function("boundsOf", guarded<&boundsOfZone>)
      .function("volumeOf", guarded<&volumeOf>)
      .function("isActive", guarded<&isActive>)
      .function("setVisible", guarded<&setVisible>)
      .function("remove", guarded<&removeZone>)
      .function("counter", guarded<&counter>)
      .function("stream", guarded<&stream>);
  emscripten::class_<Batch, emscripten::base<Task>>("Batch")
      .function("stage", guarded<&stage>, emscripten::allow_raw_pointers())
      .function("prefetchGround", guarded<&prefetchUnder>)
      .function("release", guarded<&Batch::release>);
  emscripten::class_<Counter, emscripten::base<Task>>("Counter").function("count", guarded<&countOf>);
  emscripten::class_<TileStream>("TileStream").function("advance", guarded<&advanceStream>);
}

}  // namespace bdg
