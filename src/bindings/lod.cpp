// LOD groups, as web/lod/native.ts declares them. The shapes of the arguments have been checked there.

#include "bindings/airspace.h"
#include "bindings/guard.h"
#include "fleet/lod_view.h"

namespace bdg {
namespace {

std::vector<double> numbersAt(const val& arrays, size_t index) { return toVector<double>(arrays[index]); }

/// `arrays` is positions and indices, mesh after mesh. JavaScript holds a group by a view that it never updates.
std::unique_ptr<LodView> createLodGroup(const val& arrays, const val& sizes, double hysteresis) {
  const std::vector<double> thresholds = toVector<double>(sizes);
  std::array<LodGroup::Mesh, LodGroup::kMostLevels> meshes;
  for (size_t i = 0; i < thresholds.size(); ++i) meshes[i] = {numbersAt(arrays, 2 * i), numbersAt(arrays, 2 * i + 1)};
  return std::make_unique<LodView>(
      std::make_shared<LodGroup>(std::span(meshes).first(thresholds.size()), thresholds, hysteresis));
}

std::unique_ptr<LodView> another(const LodView& self) { return std::make_unique<LodView>(self.group()); }

void setFleet(LodView& self, const val& arrays) {
  self.group()->setFleet({numbersAt(arrays, 0), numbersAt(arrays, 1), numbersAt(arrays, 2), numbersAt(arrays, 3)});
}

/// Returns the sphere around the fleet, and then a record for each level.
val update(LodView& self, const val& camera, double surface) {
  const std::vector<double> in = toVector<double>(camera);
  const auto vectorAt = [&](size_t at) { return Vec3(in[at], in[at + 1], in[at + 2]); };
  const auto on = static_cast<Surface>(static_cast<int>(surface));
  const auto batches =
      self.update({vectorAt(0), vectorAt(3), vectorAt(6), in[9], in[10], in[11], in[12], in[13] != 0}, on);
  const LodGroup::Layout& layout = self.group()->layoutOn(on);
  std::vector<double> out{layout.centre.x, layout.centre.y, layout.centre.z, layout.reach};
  for (const Instances& batch : batches) appendRecord(out, batch);
  return copyOf(out);
}

}  // namespace

EMSCRIPTEN_BINDINGS(lod) {
  emscripten::function("createLodGroup", guarded<&createLodGroup>);
  emscripten::class_<LodView>("LodView")
      .function("another", guarded<&another>)
      .function("setFleet", guarded<&setFleet>)
      .function("update", guarded<&update>);
}

}  // namespace bdg
