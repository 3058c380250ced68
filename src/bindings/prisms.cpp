// Compiled for speed.
#include "airspace/prism_builder.h"
#include "bindings/airspace.h"
#include "bindings/guard.h"
#include "bindings/scan.h"
#include "bindings/surfaces.h"
#include "bindings/volumes.h"

namespace bdg {
namespace {

/// From a typed array of the records' own type of number.
template <class Number, class Record>
void append(std::vector<Record>& records, const val& numbers) {
  const auto length = numbers["length"].as<size_t>();
  const size_t size = records.size();
  records.resize(size + length * sizeof(Number) / sizeof(Record));
  viewOf(std::span(reinterpret_cast<const Number*>(records.data() + size), length)).template call<void>("set", numbers);
}

template <class Record, class Number>
std::vector<Record> toRecords(const val& numbers) {
  std::vector<Record> records;
  append<Number>(records, numbers);
  return records;
}

/// It takes the shapes of the scan, if there is one. The `lonLat` of the coordinates are left for `addPositions`.
std::unique_ptr<PrismBuilder> buildPrisms(const SurfacesBinding& surfaces, double ceiling, ScanBinding* scan,
                                          const val& coordinates, const val& prisms, const val& colors,
                                          const val& times) {
  PackedPrisms packed{
      .prisms = toRecords<PackedPrism, double>(prisms),
      .scanned = scan ? scan->job->takeShapes() : ScannedShapes(),
      .coordinates = {.ringSizes = toVector<uint32_t>(coordinates["ringSizes"]),
                      .partSizes = toVector<uint32_t>(coordinates["partSizes"]),
                      .shapes = toRecords<PackedShape, uint32_t>(coordinates["shapes"])},
      .colors = toColors(colors),
      .times = toVector<double>(times),
  };
  packed.coordinates.lonLat.reserve(coordinates["lonLat"]["length"].as<size_t>());
  return std::make_unique<PrismBuilder>(std::move(packed), surfaces.surfaces, ceiling);
}

void addPositions(PrismBuilder& self, const val& lonLat) { append<double>(self.lonLat(), lonLat); }

val fingerprintsOf(const PrismBuilder& self) { return copyOf(self.fingerprints); }

val faultsOf(const PrismBuilder& self) {
  val faults = val::array();
  for (const Error& fault : self.faults) faults.call<void>("push", toRefusal(fault));
  return faults;
}

void appendTo(PrismBuilder& self, Batch& batch) {
  for (Change& change : self.changes) batch.changes.push(std::move(change));
}

std::unique_ptr<VolumeBinding> firstVolume(const PrismBuilder& self) { return toBinding(self.changes.front().volume); }

}  // namespace

EMSCRIPTEN_BINDINGS(prisms) {
  emscripten::function("buildPrisms", guarded<&buildPrisms>, emscripten::allow_raw_pointers());
  emscripten::class_<PrismBuilder, emscripten::base<Task>>("Prisms")
      .function("addPositions", guarded<&addPositions>)
      .function("fingerprints", guarded<&fingerprintsOf>)
      .function("faults", guarded<&faultsOf>)
      .function("appendTo", guarded<&appendTo>)
      .function("firstVolume", guarded<&firstVolume>);
}

}  // namespace bdg
