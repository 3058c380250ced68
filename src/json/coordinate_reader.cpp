// Compiled for speed.
#include "json/coordinate_reader.h"

#include <algorithm>
#include <cmath>

#include "json/decimal.h"

namespace bdg {

uint32_t CoordinateReader::read(Cursor& cursor) {
  cursor.peek();
  const char* from = cursor.at;
  const size_t firstByte = out_.shapes.startShape();
  if (Progress progress; readRuns(cursor, progress)) {
    out_.shapes.endShape(firstByte, progress.positions, progress.depth);
    out_.shapeOffsets.push_back(from - text_);
    return progress.depth;
  }
  out_.shapes.bytes.resize(firstByte);
  failedFrom = from;
  failedAt = cursor.at;
  return 0;
}

bool CoordinateReader::readRuns(Cursor& cursor, Progress& progress) {
  if (progress.depth == 0) {
    while (progress.depth < 4 && cursor.take('[')) ++progress.depth;
    if (progress.depth < 2) return false;
  }
  const uint32_t depth = progress.depth;
  Cursor text = cursor;
  const auto end = [&](bool isWhole) {
    cursor = text;
    return isWhole;
  };
  std::array<double, 3 * kLongestRun> run;
  for (;;) {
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
        if (after == nullptr) after = parser_(text.at, run[size + axis]);
        if (after == nullptr) return end(false);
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
    out_.shapes.addRun(progress.next, std::span(run).first(size), hasHeights, mostDecimals);
    progress.at = text.at;
    progress.positions += size / 3;
    if (closed + 1 == depth) return end(true);
    progress.next = static_cast<RunStart>(closed);
  }
}

}  // namespace bdg
