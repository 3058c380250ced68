#include "code/code_reader.h"
#include "code/geosot.h"
#include "code/geosot_words.h"

namespace bdg {
namespace {

using namespace geosot;

/// Runs of 1, 2, 4, 8 and 16 bits, with gaps as long.
constexpr std::array<uint64_t, 5> kEveryOther = {0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F,
                                                 0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF};

/// Puts a zero before each bit.
uint64_t spread(uint64_t bits) {
  for (int i = 4; i >= 0; --i) bits = (bits | bits << (1 << i)) & kEveryOther[i];
  return bits;
}

uint32_t everyOtherBit(uint64_t bits) {
  for (int i = 0; i < 5; ++i) bits = (bits & kEveryOther[i]) | (bits & kEveryOther[i]) >> (1 << i);
  return static_cast<uint32_t>(bits);
}

/// Adds the fewest cells, of `level` and finer, that fill a box.
void fill(const Box& box, int level, bool hasHeight, std::vector<Cell>& out) {
  const Int3 step(stepOf(level).x, stepOf(level).y, hasHeight ? stepOf(level).z : 1);
  if (box.size().x < step.x) return fill(box, level + 1, hasHeight, out);
  const Box cells = box.cells(step);
  for (Int3 index = cells.low; index.x < cells.high.x; ++index.x) {
    for (index.y = cells.low.y; index.y < cells.high.y; ++index.y) {
      for (index.z = cells.low.z; index.z < cells.high.z; ++index.z) {
        const Box cell = Box{index, index + Int3(1)} * step;
        if (box.contains(cell)) {
          out.push_back({index, level, hasHeight});
        } else {
          fill(box & cell, level + 1, hasHeight, out);
        }
      }
    }
  }
}

}  // namespace

GeoSot64 toGeoSot64(const Cell& cell) {
  const glm::u32vec3 words = wordsOf(cell);
  return {spread(words.y) << 1 | spread(words.x), cell.hasHeight ? std::optional(words.z) : std::nullopt,
          kDigitCounts[static_cast<size_t>(cell.level)]};
}

void addCellsOf(const GeoSot64& cell, std::vector<Cell>& out) {
  constexpr int kCoarsestLevel = kWordBits - kDegreeShift;
  if (cell.level < kCoarsestLevel || cell.level > kWordBits) {
    fail("invalid-level", "GeoSOT level ", Named{"value", cell.level}, " is not from ", kCoarsestLevel, " to ",
         kWordBits, ".");
  }
  const glm::u32vec3 words(everyOtherBit(cell.code), everyOtherBit(cell.code >> 1), cell.height.value_or(0));
  Box box;
  try {
    if (cell.level < kWordBits && (words.x | words.y | words.z) << cell.level != 0) {
      fail("invalid-code", "it has digits after the last of that level");
    }
    box = boxOf(words, cell.level, cell.height.has_value());
  } catch (const Error& reason) {
    fail(reason.code(), Named{"value", std::to_string(cell.code)}, cell.height ? "," + std::to_string(words.z) : "",
         " is not a GeoSOT code of level ", Named{"level", cell.level}, ": ", reason.what(), ".");
  }
  if (isInPolarCap(box)) {
    fail("polar-cap", "The code ", Named{"value", std::to_string(cell.code)},
         " is in a polar cap. Codes end at 88° north and south.");
  }
  fill(box, 1, cell.height.has_value(), out);
}

CellKeys fromGeoSot64(size_t count, const std::function<GeoSot64(size_t)>& cellAt) {
  CellKeys keys;
  std::vector<Cell> cells;
  // One cell of theirs can be thousands of ours, which its neighbours then make few again.
  size_t compactAt = 1 << 20;
  for (size_t i = 0; i < count; ++i) {
    cells.clear();
    naming("Cell", i, [&] { addCellsOf(cellAt(i), cells); });
    for (const Cell& cell : cells) keys.emplace_back(cell);
    if (keys.size() < compactAt && i + 1 < count) continue;
    keys = compact(std::move(keys));
    checkResultSize(static_cast<double>(keys.size()));
    compactAt = std::max(compactAt, 2 * keys.size());
  }
  return keys;
}

}  // namespace bdg
