// A libFuzzer target for the three parsers of codes. `node scripts/fuzz.mjs` builds and runs it.
//
// Any text is either refused with a whole message, or is the code of a cell of the grid, which every notation that has
// a name for it must give back.

#include <cstdio>
#include <cstdlib>
#include <optional>

#include "base/error.h"
#include "code/annex_c.h"
#include "code/cell_key.h"
#include "code/geosot.h"
#include "code/text_code.h"

namespace bdg {
namespace {

struct Notation {
  Cell (*parse)(std::string_view);
  std::string (*write)(const Cell&);
  bool (*names)(const Cell&);
};

constexpr std::array<Notation, 3> kNotations = {{
    {parseCode, toCode, [](const Cell&) { return true; }},
    {parseGeoSot, toGeoSot, [](const Cell& cell) { return cell.level >= 4; }},
    {parseAnnexC, toAnnexC, [](const Cell& cell) { return cell.level >= 5 && cell.hasHeight; }},
}};

void require(bool holds, const char* claim) {
  if (holds) return;
  std::fprintf(stderr, "It is not true that %s.\n", claim);
  std::abort();
}

/// The letters and digits of a text, in upper case.
std::string spelling(std::string_view text) {
  std::string kept;
  for (const char c : text) {
    if ((c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z')) kept += c;
    if (c >= 'a' && c <= 'z') kept += static_cast<char>(c - 'a' + 'A');
  }
  return kept;
}

std::optional<Cell> tryParse(const Notation& notation, std::string_view text) {
  try {
    return notation.parse(text);
  } catch (const Error& error) {
    const std::string_view code = error.code();
    const std::string_view message = error.what();
    require(code == "invalid-code" || code == "invalid-level" || code == "polar-cap", "a refusal has a known code");
    require(message.ends_with('.') && message.size() < 300, "a refusal's message is whole and short");
    return std::nullopt;
  }
}

void checkCell(const Cell& cell) {
  require(Box{-stepOf(0), stepOf(0)}.contains(cell.box()), "the cell is in the grid");
  require(CellKey(cell).cell() == cell, "the cell survives its key");
  for (const Notation& notation : kNotations) {
    if (notation.names(cell)) require(notation.parse(notation.write(cell)) == cell, "the cell survives its code");
  }
}

void checkText(std::string_view text) {
  for (const Notation& notation : kNotations) {
    const std::optional<Cell> cell = tryParse(notation, text);
    if (!cell) continue;
    require(notation.write(*cell) == spelling(text), "a cell has one spelling");
    checkCell(*cell);
  }
}

}  // namespace
}  // namespace bdg

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  bdg::checkText({reinterpret_cast<const char*>(data), size});
  return 0;
}
