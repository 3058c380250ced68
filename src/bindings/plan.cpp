#include "bindings/airspace.h"
#include "bindings/guard.h"
#include "bindings/surfaces.h"
#include "plan/planner.h"

namespace bdg::plan {
namespace {

/// `given` is a `NativeRequest` of web/airspace/planning.ts.
std::unique_ptr<Planner> planRoute(const AirspaceBinding& airspace, const SurfacesBinding& surfaces, const val& given) {
  const auto number = [&](const char* name) { return given[name].as<double>(); };
  const auto has = [&](const char* name) { return !given[name].isUndefined(); };
  const auto reference = [&](const char* name) { return static_cast<Reference>(number(name)); };

  PlanRequest request;
  const std::vector<double> stops = toVector<double>(given["stops"]);
  for (size_t i = 0; i < stops.size(); i += 3) request.stops.push_back({stops[i], stops[i + 1], stops[i + 2]});
  request.reference = reference("reference");
  request.lower = {number("lower"), reference("lowerReference")};
  request.upper = {number("upper"), reference("upperReference")};
  request.margins = {number("horizontalMargin"), number("verticalMargin"), number("timeMargin")};
  request.clearance = number("clearance");
  if (has("departure")) {
    request.departure = {number("departure"), number("latestDeparture")};
    request.speed = number("speed");
    request.climbRate = number("climbRate");
  }
  if (has("level")) request.level = checkedLevel(number("level"));
  if (has("filter")) request.filter = [filter = given["filter"]](ZoneHandle zone) { return filter(zone).isTrue(); };
  if (has("costs")) {
    request.costs = static_cast<ZoneHandle>(number("costs"));
    request.costCells = std::dynamic_pointer_cast<const CellVolume>(airspace.airspace->zone(request.costs).volume);
    request.valueOf = [valueAt = given["valueAt"]](uint32_t cell) { return valueAt(cell).as<double>(); };
  }
  request.idOf = [idOf = given["idOf"]](ZoneHandle zone) { return idOf(zone).as<std::string>(); };
  return std::make_unique<Planner>(airspace.airspace, surfaces.surfaces, std::move(request));
}

val positionsOf(const Planner& self) { return copyOf(self.flight().positions); }
val timesOf(const Planner& self) { return copyOf(self.flight().times); }

}  // namespace

EMSCRIPTEN_BINDINGS(plan) {
  emscripten::function("planRoute", guarded<&planRoute>);
  emscripten::class_<Planner, emscripten::base<Task>>("Planner")
      .function("positions", guarded<&positionsOf>)
      .function("times", guarded<&timesOf>);
}

}  // namespace bdg::plan
