#include "bindings/airspace.h"
#include "bindings/guard.h"
#include "query/code_stream.h"
#include "query/point_query.h"

namespace bdg {
namespace {

template <class T>
std::optional<T> givenIf(bool isGiven, T value) {
  return isGiven ? std::optional(value) : std::nullopt;
}

/// The handles, or undefined if there are none. A time of NaN means any.
val findZones(const AirspaceBinding& self, double lon, double lat, bool hasHeight, double height, bool hasLevel,
              double level, double time) {
  const std::vector<ZoneHandle> found = zonesAt(
      *self.airspace, {lon, lat, givenIf(hasHeight, height), givenIf(hasLevel, hasLevel ? checkedLevel(level) : 0),
                       givenIf(!std::isnan(time), time)});
  return found.empty() ? val::undefined() : val::array(found);
}

std::unique_ptr<CodeStream> codeStream(const AirspaceBinding& self, ZoneHandle zone, double level, int containment,
                                       bool isCompact) {
  return std::make_unique<CodeStream>(self.airspace->zone(zone).volume, checkedLevel(level),
                                      static_cast<Containment>(containment), isCompact);
}

/// The bytes of the next batch, or undefined at the end.
val nextCodes(CodeStream& self) {
  const std::optional<std::string_view> text = self.next();
  return text ? viewOf(std::span(reinterpret_cast<const uint8_t*>(text->data()), text->size())) : val::undefined();
}

}  // namespace

EMSCRIPTEN_BINDINGS(queries) {
  emscripten::function("zonesAt", guarded<&findZones>);
  emscripten::function("codeStream", guarded<&codeStream>);
  emscripten::class_<CodeStream>("CodeStream").function("next", guarded<&nextCodes>);
}

}  // namespace bdg
