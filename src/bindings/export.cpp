#include "bindings/airspace.h"
#include "bindings/guard.h"
#include "query/sketch.h"

namespace bdg {
namespace {

/// The zones' volumes at one moment, the oldest first.
struct Snapshot {
  std::vector<VolumeRef> volumes;
};

std::unique_ptr<Snapshot> snapshotOf(const AirspaceBinding& airspace) {
  auto snapshot = std::make_unique<Snapshot>();
  airspace.airspace->forEachZone([&](const ZoneRef& zone) { snapshot->volumes.push_back(zone->volume); });
  return snapshot;
}

val boundsAt(const Snapshot& self, size_t index) { return boundsOf(*self.volumes[index]); }

std::unique_ptr<Sketch> sketchAt(const Snapshot& self, size_t index, bool isLayered) {
  return std::make_unique<Sketch>(self.volumes[index], isLayered);
}

val numbersOf(const Sketch& self) { return copyOf(self.numbers()); }

}  // namespace

EMSCRIPTEN_BINDINGS(exporting) {
  emscripten::function("snapshotOf", guarded<&snapshotOf>);
  emscripten::class_<Snapshot>("Snapshot").function("boundsAt", guarded<&boundsAt>);
}

// These are fetched later, while a snapshot is taken at once.
EMSCRIPTEN_BINDINGS(sketch) {
  emscripten::function("sketchAt", guarded<&sketchAt>);
  emscripten::class_<Sketch, emscripten::base<Task>>("Sketch").function("numbers", guarded<&numbersOf>);
}

}  // namespace bdg
