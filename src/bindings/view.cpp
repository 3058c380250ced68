#include "bindings/view.h"

#include "bindings/airspace.h"
#include "bindings/engine.h"
#include "bindings/guard.h"
#include "bindings/view_options.h"
#include "code/text_code.h"

namespace bdg {
namespace {

std::vector<View*> liveViews;

Vec3 vectorAt(std::span<const double> numbers, size_t at) { return {numbers[at], numbers[at + 1], numbers[at + 2]}; }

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

void setMarks(ViewBinding& self, int mark, const val& handles, bool isOn) {
  for (const ZoneHandle handle : toVector<ZoneHandle>(handles)) {
    self.view.setMark(handle, static_cast<ShownZones::Mark>(mark), isOn);
  }
}

void catchUp(ViewBinding& self) { self.view.catchUp(); }

// A frame goes as its head, then for each tile its record, its place and its uniforms, then the released keys.

// Shared with web/.
struct FrameHead {
  double isSettled, wantsGround, ranOutOfMemory, tiles, highlights;
};

// Shared with web/.
struct TilePlace {
  double key, level, colorVersion, radius, offsetX, offsetY, offsetZ;
};

template <class Record>
void append(std::vector<double>& out, const Record& record) {
  const auto numbers = std::bit_cast<std::array<double, sizeof(Record) / sizeof(double)>>(record);
  out.insert(out.end(), numbers.begin(), numbers.end());
}

val update(ViewBinding& self, const val& camera, double now) {
  const Frame& frame = self.view.update(toCamera(camera), now);
  const auto number = [](auto value) { return static_cast<double>(value); };
  std::vector<double>& out = self.numbers;
  out.clear();
  append(out, FrameHead{number(frame.isSettled), number(frame.wantsGround), number(frame.ranOutOfMemory),
                        number(frame.items.size()), number(frame.highlights.size())});
  for (const auto* items : {&frame.items, &frame.highlights}) {
    for (const auto& [tile, offset, radius, uniforms] : *items) {
      appendRecord(out, tile->instances);
      append(out, TilePlace{number(tile->key), number(tile->level), number(tile->colorVersion), radius, offset.x,
                            offset.y, offset.z});
      append(out, uniforms);
    }
  }
  out.insert(out.end(), frame.released.begin(), frame.released.end());
  return copyOf(out);
}

/// Zone and count, range after range, of a tile in the last frame. Of stand-ins, only a zone for each.
val rangesOf(const ViewBinding& self, size_t item) {
  const DrawTile& tile = *self.view.frame().items[item].tile;
  if (!tile.standsFor.empty()) return copyOf(tile.standsFor);
  std::vector<uint32_t> ranges;
  ranges.reserve(2 * tile.ranges.size());
  for (const DrawTile::ZoneRange& range : tile.ranges) {
    ranges.push_back(range.zone->handle);
    ranges.push_back(range.count);
  }
  return copyOf(ranges);
}

val pick(ViewBinding& self, const val& ray, double length, size_t most) {
  val results = val::array();
  const std::vector<Hit> hits = self.view.pick(toRay(ray), length);
  for (const Hit& hit : std::span(hits).first(std::min(most, hits.size()))) {
    val result = val::object();
    result.set("cell", describe(hit.cell));
    if (hit.zone) result.set("zone", hit.zone->handle);
    result.set("paletteIndex", hit.paletteIndex);
    results.call<void>("push", result);
  }
  return results;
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

Camera toCamera(const val& numbers) {
  std::array<double, 14> in{};
  viewOf<double>(in).call<void>("set", numbers);
  return {vectorAt(in, 0), vectorAt(in, 3), vectorAt(in, 6), in[9], in[10], in[11], in[12], in[13] != 0};
}

Ray toRay(const val& numbers) {
  const std::vector<double> in = toVector<double>(numbers);
  const Ray ray{vectorAt(in, 0), glm::normalize(vectorAt(in, 3))};
  if (!std::isfinite(glm::length(ray.at(1)))) {
    fail("invalid-ray", "A ray needs a finite origin, and a finite direction that is not zero.");
  }
  return ray;
}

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
      .function("setMarks", guarded<&setMarks>)
      .function("catchUp", guarded<&catchUp>)
      .function("rangesOf", guarded<&rangesOf>)
      .function("pick", guarded<&pick>)
      .function("stats", guarded<&stats>);
}

}  // namespace bdg
