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

val takeCodes(CodeStream& self) {
  const std::string_view text = self.take();
  return viewOf(std::span(reinterpret_cast<const uint8_t*>(text.data()), text.size()));
}

}  // namespace

EMSCRIPTEN_BINDINGS(queries) {
  emscripten::function("codeStream", guarded<&codeStream>);
  emscripten::class_<CodeStream, emscripten::base<Task>>("CodeStream").function("take", guarded<&takeCodes>);
}

}  // namespace bdg
