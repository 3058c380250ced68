// Volumes, overlaps and occupancy. A number that is NaN was not given.

#include "bindings/airspace.h"
#include "bindings/guard.h"
#include "bindings/routes.h"
#include "flight/occupancy.h"
#include "query/measure.h"
#include "query/overlaps.h"

namespace bdg {
namespace {

std::unique_ptr<Measure> measure(const AirspaceBinding& self, ZoneHandle zone) {
  return std::make_unique<Measure>(self.airspace->zone(zone).volume);
}

std::unique_ptr<OverlapSearch> overlapSearch(const AirspaceBinding& self, const val& leftOut, double time,
                                             double level) {
  return std::make_unique<OverlapSearch>(*self.airspace, Selection(toVector<ZoneHandle>(leftOut), time),
                                         std::isnan(level) ? std::nullopt : std::optional(checkedLevel(level)));
}

val pairsOf(const OverlapSearch& self) { return copyOf(self.pairs()); }

std::unique_ptr<Occupancy> occupancy(const RouteLayout& layout, double level) {
  return std::make_unique<Occupancy>(layout.route, checkedLevel(level));
}

size_t stayCount(const Occupancy& self) { return self.stays().size(); }

/// The codes of some stays, their starts and their ends.
val someStays(const Occupancy& self, size_t first, size_t count) {
  std::vector<Cell> cells;
  std::vector<double> from, to;
  for (const Stay& stay : std::span(self.stays()).subspan(first, count)) {
    cells.push_back({stay.cell, self.level()});
    from.push_back(stay.from);
    to.push_back(stay.to);
  }
  return val::array(std::vector{joinCodes(cells), copyOf(from), copyOf(to)});
}

}  // namespace

EMSCRIPTEN_BINDINGS(analysis) {
  using emscripten::base;
  emscripten::function("measure", guarded<&measure>);
  emscripten::function("overlapSearch", guarded<&overlapSearch>);
  emscripten::function("occupancy", guarded<&occupancy>);
  emscripten::class_<Measure, base<Task>>("Measure").function("cubicMetres", guarded<&Measure::cubicMetres>);
  emscripten::class_<OverlapSearch, base<Task>>("OverlapSearch").function("pairs", guarded<&pairsOf>);
  emscripten::class_<Occupancy, base<Task>>("Occupancy")
      .function("count", guarded<&stayCount>)
      .function("some", guarded<&someStays>);
}

}  // namespace bdg
