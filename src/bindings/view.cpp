#include "bindings/view.h"

#include "bindings/airspace.h"
#include "bindings/engine.h"
#include "bindings/guard.h"
#include "bindings/view_options.h"
#include "code/text_code.h"

namespace bdg {
namespace {

std::vector<View*> liveViews;

std::unique_ptr<ViewBinding> createView(const AirspaceBinding& airspace) {
  return std::make_unique<ViewBinding>(airspace.airspace);
}

void setOptions(ViewBinding& self, const val& given, const std::string& highlights) {
  const ViewOptions options = readViewOptions(given);
  const std::vector<Cell> cells = parseCodes(highlights);
  for (const Cell& cell : cells) {
    if (!cell.hasHeight)
      fail("invalid-code", "\"", toCode(cell), "\" is a 2D code. Only a 3D cell can be highlighted.");
  }
  self.view.setHighlights(cells);
  self.view.setOptions(options);
}

Vec3 vectorAt(const std::vector<double>& numbers, size_t at) { return {numbers[at], numbers[at + 1], numbers[at + 2]}; }

/// The camera comes, and the frame goes, as the numbers that web/view/view.ts lays out.
val update(ViewBinding& self, const val& camera, double now) {
  const std::vector<double> in = toVector<double>(camera);
  const Frame& frame = self.view.update(
      {vectorAt(in, 0), vectorAt(in, 3), vectorAt(in, 6), in[9], in[10], in[11], in[12], in[13] != 0}, now);

  const auto number = [](auto value) { return static_cast<double>(value); };
  std::vector<double> out{number(frame.isSettled), number(frame.ranOutOfMemory), number(frame.items.size()),
                          number(frame.highlights.size())};
  for (const auto* items : {&frame.items, &frame.highlights}) {
    for (const auto& [drawTile, offset] : *items) {
      appendRecord(out, drawTile->instances);
      out.insert(out.end(), {number(drawTile->key), number(drawTile->level), number(drawTile->colorVersion),
                             drawTile->radius(), offset.x, offset.y, offset.z});
    }
  }
  out.insert(out.end(), frame.released.begin(), frame.released.end());
  return copyOf(out);
}

/// Zone and count, run after run, of a tile in the last frame.
val rangesOf(const ViewBinding& self, size_t item) {
  std::vector<uint32_t> ranges;
  for (const DrawTile::ZoneRange& range : self.view.frame().items[item].tile->ranges) {
    ranges.insert(ranges.end(), {range.zone->handle, range.count});
  }
  return copyOf(ranges);
}

val pick(const ViewBinding& self, const val& originAndDirection, double length) {
  const std::vector<double> in = toVector<double>(originAndDirection);
  const Ray ray{vectorAt(in, 0), glm::normalize(vectorAt(in, 3))};
  if (!std::isfinite(glm::length(ray.at(1)))) {
    fail("invalid-ray", "A ray needs a finite origin, and a finite direction that is not zero.");
  }
  const std::optional<Hit> hit = self.view.pick(ray);
  if (!hit || hit->distance > length) return val::undefined();
  val result = val::object();
  result.set("cell", describe(hit->cell));
  result.set("zone", hit->zone->handle);
  result.set("paletteIndex", hit->paletteIndex);
  return result;
}

val stats(const ViewBinding& self) {
  const Stats stats = self.view.stats();
  val byLevel = val::object();
  for (int level = 1; level <= kFinestLevel; ++level) {
    if (stats.activeCells[level] > 0) byLevel.set(level, stats.activeCells[level]);
  }
  val result = val::object();
  result.set("activeCells", stats.activeCells[0]);
  result.set("activeTiles", stats.activeTiles);
  result.set("activeCellsByLevel", byLevel);
  result.set("cachedCells", stats.cachedCells);
  result.set("cachedTiles", stats.cachedTiles);
  result.set("queuedTiles", stats.queuedTiles);
  result.set("generatedTiles", stats.generatedTiles);
  result.set("cacheHits", stats.cacheHits);
  return result;
}

}  // namespace

ViewBinding::ViewBinding(std::shared_ptr<const Airspace> airspace) : view(std::move(airspace), executor()) {
  liveViews.push_back(&view);
}

ViewBinding::~ViewBinding() { std::erase(liveViews, &view); }

bool freeCaches() {
  bool wasAny = Buffer::idleBytes() > 0;
  for (View* view : liveViews) {
    wasAny = wasAny || view->stats().cachedTiles > 0;
    view->emptyCache();
  }
  Buffer::freeIdle();
  return wasAny;
}

EMSCRIPTEN_BINDINGS(view) {
  emscripten::function("createView", guarded<&createView>);
  emscripten::class_<ViewBinding>("View")
      .function("setOptions", guarded<&setOptions>)
      .function("update", guarded<&update>)
      .function("runsOf", guarded<&rangesOf>)
      .function("pick", guarded<&pick>)
      .function("stats", guarded<&stats>);
}

}  // namespace bdg
