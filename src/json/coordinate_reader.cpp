// Compiled for speed.
#include "json/coordinate_reader.h"

#include <algorithm>
#include <cmath>

#include "json/decimal.h"

namespace bdg {

uint32_t CoordinateReader::read(Cursor& cursor) {
  uint32_t depth = 0;
  while (depth < 4 && cursor.take('[')) ++depth;
  if (depth < 2) return 0;
  const size_t firstByte = out_.startShape();
  uint32_t positions = 0;
  if (readLists(cursor, depth, positions)) {
    out_.endShape(firstByte, positions, depth);
    return depth;
  }
  out_.bytes.resize(firstByte);
  return 0;
}

/// From the first number.
bool CoordinateReader::readLists(Cursor& cursor, uint32_t depth, uint32_t& positions) {
  Cursor text = cursor;
  const auto end = [&](bool isWhole) {
    cursor = text;
    return isWhole;
  };
  std::array<double, 3 * kLongestRun> run;
  for (RunStart start = RunStart::Part;;) {
    size_t size = 0;
    uint32_t mostDecimals = 0;
    uint32_t closed = 0;
    bool hasHeights = false;
    while (closed == 0 && size < run.size()) {
      size_t axis = 0;
      run[size + 2] = NAN;
      do {
        text.peek();
        uint32_t decimals = 0;
        const char* after = readShortDecimal(text.at, run[size + axis], decimals);
        if (after == nullptr && (after = parser_(text.at, run[size + axis])) == nullptr) return end(false);
        mostDecimals = std::max(mostDecimals, decimals);
        text.at = after;
      } while (++axis < 3 && text.take(','));
      if (axis < 2 || !text.take(']')) return end(false);
      hasHeights |= axis == 3;
      size += 3;
      while (closed + 1 < depth && text.take(']')) ++closed;
      if (closed + 1 == depth) break;
      if (!text.take(',')) return end(false);
      for (uint32_t opened = 0; opened <= closed; ++opened) {
        if (!text.take('[')) return end(false);
      }
    }
    out_.addRun(start, std::span(run).first(size), hasHeights, mostDecimals);
    positions += size / 3;
    if (closed + 1 == depth) return end(true);
    start = static_cast<RunStart>(closed);
  }
}

}  // namespace bdg
