#include "bindings/airspace.h"
#include "bindings/guard.h"
#include "query/code_stream.h"

namespace bdg {
namespace {

std::unique_ptr<CodeStream> codeStream(const AirspaceBinding& self, ZoneHandle zone, double level, int containment,
                                       bool isCompact) {
  return std::make_unique<CodeStream>(self.airspace->zone(zone).volume, checkedLevel(level),
                                      containmentOf(self, zone, containment), isCompact);
}

/// The bytes of the next batch, or undefined at the end.
val nextCodes(CodeStream& self) {
  const std::optional<std::string_view> text = self.next();
  return text ? viewOf(std::span(reinterpret_cast<const uint8_t*>(text->data()), text->size())) : val::undefined();
}

}  // namespace

EMSCRIPTEN_BINDINGS(queries) {
  emscripten::function("codeStream", guarded<&codeStream>);
  emscripten::class_<CodeStream>("CodeStream").function("next", guarded<&nextCodes>);
}

}  // namespace bdg
