#include "bindings/guard.h"
#include "bindings/values.h"
#include "code/annex_c.h"
#include "code/cell_set.h"
#include "code/geosot.h"
#include "code/hierarchy.h"
#include "code/text_code.h"

namespace bdg {
namespace {

/// `encode` leaves its code here: JavaScript makes a short string from bytes faster than Embind does.
std::array<char, kLongestCode> lastCode;

uintptr_t lastCodeAddress() { return reinterpret_cast<uintptr_t>(lastCode.data()); }

/// Returns the code's length.
int encode(double lon, double lat, double height, bool hasHeight, double level) {
  return writeCode(cellAt({lon, lat, height}, checkedLevel(level), hasHeight), lastCode.data()) - lastCode.data();
}

/// `firstIndex` is for messages.
val encodeMany(const val& coordinates, double level, size_t dimensions, size_t firstIndex) {
  const int checked = checkedLevel(level);
  const std::vector<double> numbers = toVector<double>(coordinates);
  const bool hasHeight = dimensions == 3;
  std::vector<Cell> cells;
  cells.reserve(numbers.size() / dimensions);
  try {
    for (size_t i = 0; i < numbers.size(); i += dimensions) {
      cells.push_back(cellAt({numbers[i], numbers[i + 1], hasHeight ? numbers[i + 2] : 0}, checked, hasHeight));
    }
  } catch (const Error& error) {
    fail(error.code(), "Position ", firstIndex + cells.size(), ": ", error.what());
  }
  return joinCodes(cells);
}

val decode(const std::string& code) { return describe(parseCode(code)); }

std::string parent(const std::string& code, bool hasLevel, double level) {
  const Cell cell = parseCode(code);
  return toCode(parentOf(cell, hasLevel ? checkedLevel(level) : cell.level - 1));
}

val children(const std::string& code) { return joinCodes(childrenOf(parseCode(code))); }

val neighbors(const std::string& code, bool diagonal) { return joinCodes(neighborsOf(parseCode(code), diagonal)); }

template <auto Parse, auto Write>
std::string convert(const std::string& code) {
  return Write(Parse(code));
}

val compactCodes(const std::string& codes) { return joinCodes(compact(parseCodes(codes))); }

val uncompactCodes(const std::string& codes, double level) {
  return joinCodes(uncompact(parseCodes(codes), checkedLevel(level)));
}

template <auto Operation>
val combine(const std::string& a, const std::string& b) {
  return joinCodes(Operation(parseCodes(a), parseCodes(b)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(codes) {
  using emscripten::function;
  function("lastCodeAddress", &lastCodeAddress);
  function("encode", guarded<&encode>);
  function("encodeMany", guarded<&encodeMany>);
  function("decode", guarded<&decode>);
  function("parent", guarded<&parent>);
  function("children", guarded<&children>);
  function("neighbors", guarded<&neighbors>);
  function("toGeoSOT", guarded<&convert<&parseCode, &toGeoSot>>);
  function("fromGeoSOT", guarded<&convert<&parseGeoSot, &toCode>>);
  function("toAnnexC", guarded<&convert<&parseCode, &toAnnexC>>);
  function("fromAnnexC", guarded<&convert<&parseAnnexC, &toCode>>);
  function("compact", guarded<&compactCodes>);
  function("uncompact", guarded<&uncompactCodes>);
  function("union", guarded<&combine<&unionOf>>);
  function("intersection", guarded<&combine<&intersectionOf>>);
  function("difference", guarded<&combine<&differenceOf>>);
}

}  // namespace bdg
