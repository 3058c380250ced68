#include "query/monitor.h"

#include "bindings/airspace.h"
#include "bindings/guard.h"

namespace bdg {
namespace {

std::unique_ptr<Monitor> monitor(const AirspaceBinding& self, const val& positions, const val& velocities,
                                 const val& corridors, const val& leftOut, double time, double range, double lookAhead,
                                 const val& separation) {
  MonitorOptions options{Selection(toVector<ZoneHandle>(leftOut), time), range, lookAhead};
  if (!separation.isUndefined()) options.separation = {separation[0].as<double>(), separation[1].as<double>()};
  return std::make_unique<Monitor>(
      self.airspace, Traffic{toVector<double>(positions), toVector<float>(velocities), toVector<ZoneHandle>(corridors)},
      std::move(options));
}

val reportOf(const Monitor& self) {
  const TrafficReport& report = self.result();
  val result = val::object();
  result.set("nearest", copyOf(report.nearest));
  result.set("distance", copyOf(report.distance));
  result.set("secondsToConflict", copyOf(report.secondsToConflict));
  result.set("isOutside", copyOf(report.isOutside));
  result.set("isOffCorridor", copyOf(report.isOffCorridor));
  result.set("pairs", copyOf(report.pairs));
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(monitor) {
  emscripten::function("monitor", guarded<&monitor>);
  emscripten::class_<Monitor, emscripten::base<Task>>("Monitor").function("report", guarded<&reportOf>);
}

}  // namespace bdg
