#include "bindings/values.h"

#include <algorithm>

#include "code/text_code.h"

namespace bdg {

std::vector<Cell> parseCodes(std::string_view codes) {
  std::vector<Cell> cells;
  cells.reserve(std::ranges::count(codes, '\0'));
  forEachCode(codes, [&](std::string_view code) { cells.push_back(parseCode(code)); });
  return cells;
}

val joinCodes(std::span<const Cell> cells) {
  size_t length = 0;
  for (const Cell& cell : cells) length += codeLength(cell.level, cell.hasHeight) + 1;
  std::vector<uint8_t> codes(length, '\n');
  char* out = reinterpret_cast<char*>(codes.data());
  for (const Cell& cell : cells) out = writeCode(cell, out) + 1;
  return copyOf(codes);
}

val describe(const Cell& cell) {
  const CellSides sides = sidesOf(cell);
  val result = val::object();
  result.set("code", toCode(cell));
  result.set("level", cell.level);
  result.set("west", sides.west);
  result.set("south", sides.south);
  result.set("east", sides.east);
  result.set("north", sides.north);
  if (cell.hasHeight) {
    result.set("bottom", sides.bottom);
    result.set("top", sides.top);
  }
  return result;
}

}  // namespace bdg
