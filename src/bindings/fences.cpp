#include "bindings/guard.h"
#include "bindings/values.h"
#include "query/intersection.h"

namespace bdg {
namespace {

std::unique_ptr<Intersection> intersection() { return std::make_unique<Intersection>(); }

/// A ring, or with `isCircle` a centre.
void addFence(Intersection& self, const val& positions, bool isCircle, double radius) {
  const std::vector<double> lonLat = toVector<double>(positions);
  const std::array<uint32_t, 1> ringSizes{lonLat.size() / 2}, partSizes{1};
  self.add({isCircle ? Footprint::Kind::Centre : Footprint::Kind::Polygons, lonLat, ringSizes, partSizes, radius});
}

val numbersOf(const Intersection& self) { return copyOf(self.numbers()); }

}  // namespace

EMSCRIPTEN_BINDINGS(fences) {
  emscripten::function("intersection", guarded<&intersection>);
  emscripten::class_<Intersection, emscripten::base<Task>>("Intersection")
      .function("add", guarded<&addFence>)
      .function("numbers", guarded<&numbersOf>);
}

}  // namespace bdg
