#pragma once

// Many codes at a time, as bytes.

#include <span>
#include <string_view>
#include <vector>

#include "code/cell.h"

namespace bdg {

/// Parses one code for each of `cells`, from a text with a NUL between them. `firstIndex` is for refusals.
void readCodes(std::string_view text, size_t firstIndex, std::span<Cell> cells);

/// Each code comes after a byte that holds its length.
std::vector<uint8_t> writeCodes(std::span<const Cell> cells);

/// Finds each of `cells`, from coordinates of 2 or 3 dimensions.
void findCells(std::span<const double> coordinates, int level, size_t firstIndex, std::span<Cell> cells);

}  // namespace bdg
