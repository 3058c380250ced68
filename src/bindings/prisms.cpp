// Compiled for speed.
#include "airspace/prism_builder.h"
#include "bindings/airspace.h"
#include "bindings/guard.h"
#include "bindings/surfaces.h"
#include "bindings/volumes.h"

namespace bdg {
namespace {

/// From a typed array of the records' own type of number.
template <class Record, class Number>
std::vector<Record> toRecords(const val& numbers) {
  const auto length = numbers["length"].as<size_t>();
  std::vector<Record> records(length * sizeof(Number) / sizeof(Record));
  viewOf(std::span(reinterpret_cast<const Number*>(records.data()), length)).template call<void>("set", numbers);
  return records;
}

std::unique_ptr<PrismBuilder> buildPrisms(const SurfacesBinding& surfaces, double ceiling, const val& coordinates,
                                          const val& prisms, const val& colors, const val& times) {
  PackedPrisms packed{
      .prisms = toRecords<PackedPrism, double>(prisms),
      .coordinates = {.lonLat = toVector<double>(coordinates["lonLat"]),
                      .ringSizes = toVector<uint32_t>(coordinates["ringSizes"]),
                      .partSizes = toVector<uint32_t>(coordinates["partSizes"]),
                      .shapes = toRecords<PackedShape, uint32_t>(coordinates["shapes"])},
      .colors = toColors(colors),
      .times = toVector<double>(times),
  };
  return std::make_unique<PrismBuilder>(std::move(packed), surfaces.surfaces, ceiling);
}

val fingerprintsOf(const PrismBuilder& self) { return copyOf(self.fingerprints); }

val faultsOf(const PrismBuilder& self) {
  val faults = val::array();
  for (const Error& fault : self.faults) faults.call<void>("push", toRefusal(fault));
  return faults;
}

void appendTo(PrismBuilder& self, Batch& batch) { std::ranges::move(self.changes, std::back_inserter(batch.changes)); }

std::unique_ptr<VolumeBinding> firstVolume(const PrismBuilder& self) { return toBinding(self.changes.front().volume); }

}  // namespace

EMSCRIPTEN_BINDINGS(prisms) {
  emscripten::function("buildPrisms", guarded<&buildPrisms>);
  emscripten::class_<PrismBuilder, emscripten::base<Task>>("Prisms")
      .function("fingerprints", guarded<&fingerprintsOf>)
      .function("faults", guarded<&faultsOf>)
      .function("appendTo", guarded<&appendTo>)
      .function("firstVolume", guarded<&firstVolume>);
}

}  // namespace bdg
