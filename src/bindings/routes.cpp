#include "bindings/airspace.h"
#include "bindings/guard.h"
#include "bindings/volumes.h"
#include "code/text_code.h"
#include "flight/corridor.h"
#include "query/route_check.h"

namespace bdg {
namespace {

std::unique_ptr<Route> course(const val& positions, const val& times, double horizontalMargin, double verticalMargin,
                              double timeMargin, double spacing) {
  return std::make_unique<Route>(Route::along(
      {toVector<double>(positions), toVector<double>(times), {horizontalMargin, verticalMargin, timeMargin}}, spacing));
}

/// The points whose heights `liftBy` needs: lon, lat, lon, lat, ….
val pointsOf(const Route& self) {
  std::vector<double> lonLat;
  for (const Fix& fix : self.fixes)
    lonLat.insert(lonLat.end(), {std::remainder(fix.position.lon, 360), fix.position.lat});
  return copyOf(lonLat);
}

void liftBy(Route& self, const val& surface) { self.liftBy(toVector<double>(surface)); }

std::unique_ptr<VolumeBinding> corridorOf(const Route& self) {
  return toBinding(std::make_shared<Corridor>(IndexedRoute(self)));
}

std::unique_ptr<RouteCheck> checkIn(const Route& self, const AirspaceBinding& airspace, bool hasLevel, double level) {
  return std::make_unique<RouteCheck>(*airspace.airspace, IndexedRoute(self),
                                      hasLevel ? std::optional(checkedLevel(level)) : std::nullopt);
}

val candidatesOf(const RouteCheck& self) { return copyOf(self.candidates()); }

/// For each, the zone's handle, and then the lon, lat, height, distance and time of the entry and of the exit.
val conflictsOf(const RouteCheck& self) {
  std::vector<double> numbers;
  for (const Conflict& conflict : self.conflicts()) {
    numbers.push_back(conflict.zone);
    for (const Fix& fix : {conflict.entry, conflict.exit}) {
      numbers.insert(numbers.end(), {fix.position.lon, fix.position.lat, fix.position.height, fix.distance, fix.time});
    }
  }
  return copyOf(numbers);
}

/// Empty if it has none.
std::string codeOf(const RouteCheck& self, size_t conflict) {
  const std::optional<Cell>& cell = self.conflicts()[conflict].cell;
  return cell ? toCode(*cell) : "";
}

}  // namespace

EMSCRIPTEN_BINDINGS(routes) {
  emscripten::function("course", guarded<&course>);
  emscripten::class_<Route>("Route")
      .function("points", guarded<&pointsOf>)
      .function("liftBy", guarded<&liftBy>)
      .function("corridor", guarded<&corridorOf>)
      .function("checkIn", guarded<&checkIn>);
  emscripten::class_<RouteCheck>("RouteCheck")
      .function("candidates", guarded<&candidatesOf>)
      .function("exclude", guarded<&RouteCheck::exclude>)
      .function("advance", guarded<&RouteCheck::advance>)
      .function("conflicts", guarded<&conflictsOf>)
      .function("codeOf", guarded<&codeOf>);
}

}  // namespace bdg
