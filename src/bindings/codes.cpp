// Calls on one code. They are plain exports that work in a fixed place, since Embind would cost more than they do.

#include <emscripten/em_macros.h>

#include "bindings/guard.h"
#include "bindings/values.h"
#include "code/annex_c.h"
#include "code/geosot.h"
#include "code/hierarchy.h"
#include "code/text_code.h"

namespace bdg {
namespace {

// Shared with web/.
constexpr size_t kCodeTextBytes = 1024;
static_assert(kMostNeighbors * kLongestCode <= kCodeTextBytes);

// Shared with web/.
enum class CodeForm : uint8_t { ToGeoSot, FromGeoSot, ToAnnexC, FromAnnexC };

/// It holds a call's code, and then the answer, whose length the call returns.
std::array<char, kCodeTextBytes> text;
CellSides sides;

uintptr_t codeTextAddress() { return reinterpret_cast<uintptr_t>(text.data()); }
uintptr_t cellSidesAddress() { return reinterpret_cast<uintptr_t>(&sides); }

size_t answer(const Cell& cell) { return writeCode(cell, text.data()) - text.data(); }
size_t answer(const std::string& code) { return code.copy(text.data(), text.size()); }

size_t encodeOne(double lon, double lat, double height, bool hasHeight, double level) {
  return answer(cellAt({lon, lat, height}, checkedLevel(level), hasHeight));
}

/// Returns the level.
int decodeOne(size_t length) {
  const Cell cell = parseCode({text.data(), length});
  sides = sidesOf(cell);
  return cell.level;
}

size_t findParent(size_t length, bool hasLevel, double level) {
  const Cell cell = parseCode({text.data(), length});
  return answer(parentOf(cell, hasLevel ? checkedLevel(level) : cell.level - 1));
}

/// They follow one another with nothing between.
size_t findNeighbors(size_t length, bool diagonal) {
  char* end = text.data();
  for (const Cell& cell : neighborsOf(parseCode({text.data(), length}), diagonal)) end = writeCode(cell, end);
  return end - text.data();
}

size_t convertOne(size_t length, CodeForm form) {
  const std::string_view code(text.data(), length);
  if (form == CodeForm::ToGeoSot) return answer(toGeoSot(parseCode(code)));
  if (form == CodeForm::ToAnnexC) return answer(toAnnexC(parseCode(code)));
  return answer(form == CodeForm::FromGeoSot ? parseGeoSot(code) : parseAnnexC(code));
}

}  // namespace

extern "C" {
EMSCRIPTEN_KEEPALIVE size_t encode(double lon, double lat, double height, bool hasHeight, double level) {
  return guarded<&encodeOne>(lon, lat, height, hasHeight, level);
}
EMSCRIPTEN_KEEPALIVE int decode(size_t length) { return guarded<&decodeOne>(length); }
EMSCRIPTEN_KEEPALIVE size_t parent(size_t length, bool hasLevel, double level) {
  return guarded<&findParent>(length, hasLevel, level);
}
EMSCRIPTEN_KEEPALIVE size_t neighbors(size_t length, bool diagonal) {
  return guarded<&findNeighbors>(length, diagonal);
}
EMSCRIPTEN_KEEPALIVE size_t convertCode(size_t length, CodeForm form) { return guarded<&convertOne>(length, form); }
}

EMSCRIPTEN_BINDINGS(codes) {
  emscripten::function("codeTextAddress", &codeTextAddress);
  emscripten::function("cellSidesAddress", &cellSidesAddress);
}

}  // namespace bdg
