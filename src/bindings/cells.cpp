#include <utility>

#include "airspace/ramp.h"
#include "bindings/airspace.h"
#include "bindings/guard.h"
#include "bindings/volumes.h"
#include "cells/cell_tree_builder.h"
#include "cells/cell_volume.h"
#include "code/text_code.h"

namespace bdg {
namespace {

std::unique_ptr<CellTreeBuilder> cellList() { return std::make_unique<CellTreeBuilder>(); }

/// `firstIndex` is that of the first code in the whole list.
void addCodes(CellTreeBuilder& self, const std::string& codes, size_t firstIndex) {
  size_t index = firstIndex;
  try {
    forEachCode(codes, [&](std::string_view code) {
      self.add(parseCode(code));
      ++index;
    });
  } catch (const Error& error) {
    fail(error.code(), "Code ", index, ": ", error.what());
  }
}

/// Once it is built.
std::unique_ptr<VolumeBinding> volumeOf(const CellTreeBuilder& self) {
  return toBinding(std::make_shared<CellVolume>(self.tree()));
}
std::unique_ptr<FootprintBinding> footprintOf(const CellTreeBuilder& self) {
  return std::make_unique<FootprintBinding>(Outline(ringsAround(*self.tree())), self.tree());
}
bool hasHeight(const CellTreeBuilder& self) { return self.tree()->hasHeight(); }

/// Colours the batch's last change, which is to `zone` if it has no volume.
/// With a `domain`, `colors` is a ramp for the values. Without, it has one for each code.
/// Returns, for each mark past the codes, the code that it shows.
val paintCells(Batch& self, const AirspaceBinding& airspace, ZoneHandle zone, const val& values, const val& colors,
               const val& domain) {
  Change& change = self.changes.back();
  const Volume& volume = change.volume ? *change.volume : *airspace.airspace->zone(zone).volume;
  const std::vector<double> numbers = toVector<double>(values);
  const std::vector<uint32_t> peaks = dynamic_cast<const CellVolume&>(volume).tree().peaks(numbers);
  std::vector<Color> palette = toColors(colors);
  if (!domain.isUndefined()) {
    const Ramp ramp{std::exchange(palette, {}), domain[0].as<double>(), domain[1].as<double>()};
    palette.reserve(numbers.size() + peaks.size());
    for (const double value : numbers) palette.push_back(ramp.colorOf(value));
  }
  palette.reserve(palette.size() + peaks.size());
  for (const uint32_t peak : peaks) palette.push_back(palette[peak]);
  change.palette = Palette(std::move(palette));
  return copyOf(peaks);
}

}  // namespace

EMSCRIPTEN_BINDINGS(cells) {
  emscripten::function("cellList", guarded<&cellList>);
  emscripten::function("paintCells", guarded<&paintCells>);
  emscripten::class_<CellTreeBuilder>("CellList")
      .function("add", guarded<&addCodes>)
      .function("advance", guarded<&CellTreeBuilder::advance>)
      .function("hasHeight", guarded<&hasHeight>)
      .function("volume", guarded<&volumeOf>)
      .function("footprint", guarded<&footprintOf>);
}

}  // namespace bdg
