#pragma once

// The text codes of GB/T 39409-2020: clause 5.2 for 2D, and clause 6.2 for 3D. docs/codes.md gives our readings.

#include <string>
#include <string_view>

#include "code/cell.h"
#include "code/digits.h"

namespace bdg {

inline constexpr size_t kLongestCode = 32;

constexpr size_t codeLength(int level, bool hasHeight) {
  constexpr std::array<uint8_t, kFinestLevel + 1> kFlat = {1, 4, 6, 7, 9, 11, 12, 14, 16, 18, 20};
  const auto index = static_cast<size_t>(level);
  return kFlat[index] + (hasHeight ? index + 2 : 0);
}

/// Writes `codeLength` characters, and returns their end.
char* writeCode(const Cell& cell, char* out);

std::string toCode(const Cell& cell);

/// Takes either letter case, and spaces around the code. Throws, naming the character at fault.
Cell parseCode(std::string_view text);

/// As `parseCode`, with a choice of height digits. Binary ones can spell a layer that the grid does not have.
Cell parseDigits(std::string_view text, HeightDigits heightDigits);

}  // namespace bdg
