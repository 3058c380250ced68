#include "code/geosot_words.h"

#include <algorithm>

#include "base/error.h"
#include "code/text_code.h"

namespace bdg::geosot {
namespace {

uint32_t toWord(Int index, Int step) {
  const auto ticks = static_cast<uint32_t>(mirrored(index) * step);
  const uint32_t seconds = ticks / kSecond;
  return uint32_t{index < 0} << kSignShift | seconds / 3600 << kDegreeShift | seconds / 60 % 60 << kMinuteShift |
         seconds % 60 << kSecondShift | ticks % kSecond;
}

/// The ticks, counted from the origin, that a word spans at a GeoSOT level from 9. They must be under `limit`.
std::pair<Int, Int> spanOf(uint32_t word, int level, Int limit, const char* axis) {
  const Int degrees = word >> kDegreeShift & 0xFF;
  const Int minutes = word >> kMinuteShift & 0x3F;
  const Int seconds = word >> kSecondShift & 0x3F;
  const Int ticks = ((degrees * 60 + minutes) * 60 + seconds) * kSecond + word % kSecond;
  if (minutes >= 60 || seconds >= 60 || ticks >= limit) {
    fail("invalid-code", "no cell starts at a ", axis, " of ", degrees, "°", minutes, "′", seconds, "″");
  }
  // A cell that would run past 60′ or 60″ is cut short.
  const Int size = Int{1} << (kWordBits - level);
  if (size < kSecond) return {ticks, ticks + size};
  if (size < 1 << kMinuteShift) return {ticks, ticks + std::min(size >> kSecondShift, 60 - seconds) * kSecond};
  return {ticks, ticks + std::min(size >> kMinuteShift, 60 - minutes) * 60 * kSecond};
}

}  // namespace

glm::u32vec3 wordsOf(const Cell& cell) {
  if (kDigitCounts[static_cast<size_t>(cell.level)] == 0) {
    fail("invalid-level", "The code \"", Named{"value", toCode(cell)}, "\" is of level ", Named{"level", cell.level},
         ". Only the cells of levels 4 to 10 are also GeoSOT cells. Split it with uncompact.");
  }
  const Int3 index = cell.wrapped().index;
  const Int3& step = stepOf(cell.level);
  return {toWord(index.x, step.x), toWord(index.y, step.y), toWord(index.z, step.z)};
}

Box boxOf(const glm::u32vec3& words, int level, bool hasHeight) {
  constexpr std::array kAxes{std::pair(kHalfTurn, "longitude"), std::pair(kHalfTurn / 2, "latitude"),
                             std::pair(kHeightLimit, "height angle")};
  Box box{Int3(0), Int3(1)};
  for (int axis = 0; axis < (hasHeight ? 3 : 2); ++axis) {
    const auto [near, far] = spanOf(words[axis], level, kAxes[axis].first, kAxes[axis].second);
    const bool isNegative = words[axis] >> kSignShift != 0;
    box.low[axis] = isNegative ? -far : near;
    box.high[axis] = isNegative ? -near : far;
  }
  return box;
}

}  // namespace bdg::geosot
