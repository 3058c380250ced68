// LOD groups, as web/lod/native.ts declares them. The shapes of the arguments have been checked there.

#include "bindings/airspace.h"
#include "bindings/guard.h"
#include "bindings/view.h"
#include "fleet/lod_view.h"

namespace bdg {
namespace {

std::vector<double> numbersAt(const val& arrays, size_t index) { return toVector<double>(arrays[index]); }

/// `arrays` is positions and indices, mesh after mesh. JavaScript holds a group by a view that it never updates.
std::unique_ptr<LodView> createLodGroup(const val& arrays, const val& sizes, double hysteresis,
                                        double minimumPixelSize) {
  const std::vector<double> thresholds = toVector<double>(sizes);
  std::array<LodGroup::Mesh, LodGroup::kMostLevels> meshes;
  for (size_t i = 0; i < thresholds.size(); ++i) meshes[i] = {numbersAt(arrays, 2 * i), numbersAt(arrays, 2 * i + 1)};
  return std::make_unique<LodView>(
      std::make_shared<LodGroup>(std::span(meshes).first(thresholds.size()), thresholds, hysteresis, minimumPixelSize));
}

std::unique_ptr<LodView> another(const LodView& self) { return std::make_unique<LodView>(self.group()); }

void setFleet(LodView& self, const val& arrays) {
  self.group()->setFleet({numbersAt(arrays, 0), numbersAt(arrays, 1), numbersAt(arrays, 2), numbersAt(arrays, 3),
                          numbersAt(arrays, 4), numbersAt(arrays, 5)});
}

/// Returns the sphere around the fleet, and then a record for each level.
val update(LodView& self, const val& camera, int surface, double scale, double relativeHeight) {
  const auto batches = self.update(toCamera(camera), static_cast<Surface>(surface), {scale, relativeHeight});
  const auto [centre, radius] = self.sphere();
  std::vector<double> out{centre.x, centre.y, centre.z, radius};
  for (const Instances& batch : batches) appendRecord(out, batch);
  return copyOf(out);
}

val pick(const LodView& self, const val& ray, double length) {
  const std::optional<LodView::Hit> hit = self.pick(toRay(ray));
  if (!hit || hit->distance > length) return val::undefined();
  val result = val::object();
  result.set("index", hit->index);
  result.set("distance", hit->distance);
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(lod) {
  emscripten::function("createLodGroup", guarded<&createLodGroup>);
  emscripten::class_<LodView>("LodView")
      .function("another", guarded<&another>)
      .function("setFleet", guarded<&setFleet>)
      .function("pick", guarded<&pick>)
      .function("update", guarded<&update>);
}

}  // namespace bdg
