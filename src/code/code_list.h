#pragma once

// Many codes at a time, as bytes.

#include <span>
#include <string_view>

#include "code/cell_key.h"
#include "code/text_code.h"

namespace bdg {

/// Parses one code for each of `keys`, from a text with a NUL between them. `firstIndex` is for refusals.
void readCodes(std::string_view text, size_t firstIndex, std::span<CellKey> keys);

/// The room that `writeCodes` needs for each.
inline constexpr size_t kBytesForCode = 1 + kLongestCode;

/// Writes each code after a byte that holds its length, and returns the end.
char* writeCodes(std::span<const CellKey> keys, char* out);

/// As `writeCodes`, for the cells at coordinates of 2 or 3 dimensions.
char* writeCodesAt(std::span<const double> coordinates, size_t dimensions, int level, size_t firstIndex, char* out);

}  // namespace bdg
