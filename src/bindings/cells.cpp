#include "bindings/airspace.h"
#include "bindings/code_lists.h"
#include "bindings/geosot_list.h"
#include "bindings/guard.h"
#include "bindings/surfaces.h"
#include "bindings/volumes.h"
#include "cells/cell_painter.h"
#include "cells/cell_tree_builder.h"
#include "cells/cell_volume.h"
#include "code/code_reader.h"

namespace bdg {
namespace {

std::unique_ptr<CellTreeBuilder> cellList() { return std::make_unique<CellTreeBuilder>(); }

/// `firstIndex` is that of the first code in the whole list.
void addCodes(CellTreeBuilder& self, const val& source, size_t firstIndex) {
  readList(source, [&](size_t /*first*/, std::span<const CellKey> keys) {
    for (const CellKey key : keys) naming("Code", firstIndex++, [&] { self.add(key.cell()); });
  });
}

/// Stops once the first of them have made a few thousand of our cells, and returns how many those were.
size_t addGeoSot(CellTreeBuilder& self, const val& packed, size_t firstIndex) {
  constexpr size_t kCellsAtATime = 8192;
  const GeoSotList list(packed);
  std::vector<Cell> pieces;
  size_t taken = 0;
  for (size_t made = 0; taken < list.size() && made < kCellsAtATime; made += pieces.size(), ++taken) {
    pieces.clear();
    naming("GeoSOT cell", firstIndex + taken, [&] {
      addCellsOf(list(taken), pieces);
      self.add(pieces, list(taken).level - 1);
    });
  }
  return taken;
}

/// Once it is built.
std::unique_ptr<VolumeBinding> volumeOf(const CellTreeBuilder& self) {
  return toBinding(std::make_shared<CellVolume>(self.tree()));
}

/// Of 2D cells. The references are those of `Reference`.
std::unique_ptr<VolumeBinding> extruded(const CellTreeBuilder& self, const SurfacesBinding& surfaces, double lower,
                                        int lowerReference, double upper, int upperReference, double ceiling) {
  checkHeight(ceiling, "The ceiling");
  const Limits limits(surfaces.surfaces, {lower, static_cast<Reference>(lowerReference)},
                      {upper, static_cast<Reference>(upperReference)});
  return toBinding(std::make_shared<CellVolume>(self.tree(), Extrusion(outlineAround(*self.tree()), limits, ceiling)));
}

bool hasHeight(const CellTreeBuilder& self) { return self.tree()->hasHeight(); }

std::unique_ptr<CellPainter> painterOf(const VolumeBinding& cells) {
  return std::make_unique<CellPainter>(dynamic_cast<const CellVolume&>(*cells.volume).sharedTree());
}

template <class T>
void append(std::vector<T>& list, const std::vector<T>& more, size_t total) {
  list.reserve(total);
  list.insert(list.end(), more.begin(), more.end());
}

void addValues(CellPainter& self, const val& values) {
  append(self.coloring.values, toVector<double>(values), self.cellCount());
}
void addColors(CellPainter& self, const val& rgba, size_t total) {
  append(self.coloring.colors, toColors(rgba), total);
}

void setStyle(CellPainter& self, bool isRamp, int aggregate, const val& domain) {
  self.coloring.isRamp = isRamp;
  self.coloring.aggregate = static_cast<Aggregate>(aggregate);
  if (!domain.isUndefined()) self.coloring.domain.emplace(domain[0].as<double>(), domain[1].as<double>());
}

val aggregatesOf(const CellPainter& self) { return viewOf<double>(self.aggregates); }

/// Gives the palette to the batch's last change.
void paint(CellPainter& self, Batch& batch) {
  batch.changes[batch.changes.size() - 1].palette = Palette(std::move(self.palette));
}

}  // namespace

EMSCRIPTEN_BINDINGS(cells) {
  emscripten::function("cellList", guarded<&cellList>);
  emscripten::function("cellPainter", guarded<&painterOf>);
  emscripten::class_<CellTreeBuilder, emscripten::base<Task>>("CellList")
      .function("add", guarded<&addCodes>)
      .function("addGeoSOT", guarded<&addGeoSot>)
      .function("hasHeight", guarded<&hasHeight>)
      .function("volume", guarded<&volumeOf>)
      .function("extruded", guarded<&extruded>);
  emscripten::class_<CellPainter, emscripten::base<Task>>("CellPainter")
      .function("addValues", guarded<&addValues>)
      .function("addColors", guarded<&addColors>)
      .function("setStyle", guarded<&setStyle>)
      .function("aggregates", guarded<&aggregatesOf>)
      .function("paint", guarded<&paint>);
}

}  // namespace bdg
