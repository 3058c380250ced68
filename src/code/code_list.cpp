// Compiled for speed.
#include "code/code_list.h"

#include "code/code_reader.h"
#include "code/text_code.h"

namespace bdg {

void readCodes(std::string_view text, size_t firstIndex, std::span<Cell> cells) {
  for (size_t i = 0; i < cells.size(); ++i) {
    // If a code holds a NUL itself, the last takes what is left over, and is refused.
    const std::string_view code = text.substr(0, i + 1 < cells.size() ? text.find('\0') : text.size());
    text.remove_prefix(std::min(code.size() + 1, text.size()));
    naming("Code", firstIndex + i, [&] { cells[i] = parseCode(code); });
  }
}

std::vector<uint8_t> writeCodes(std::span<const Cell> cells) {
  std::vector<uint8_t> bytes(cells.size() * (kLongestCode + 1));
  size_t size = 0;
  for (const Cell& cell : cells) {
    bytes[size] = static_cast<uint8_t>(codeLength(cell.level, cell.hasHeight));
    writeCode(cell, reinterpret_cast<char*>(&bytes[size + 1]));
    size += 1 + bytes[size];
  }
  bytes.resize(size);
  return bytes;
}

void findCells(std::span<const double> coordinates, int level, size_t firstIndex, std::span<Cell> cells) {
  const size_t dimensions = coordinates.size() / cells.size();
  const bool hasHeight = dimensions == 3;
  for (size_t i = 0; i < cells.size(); ++i) {
    const double* at = &coordinates[i * dimensions];
    naming("Position", firstIndex + i,
           [&] { cells[i] = cellAt({at[0], at[1], hasHeight ? at[2] : 0}, level, hasHeight); });
  }
}

}  // namespace bdg
