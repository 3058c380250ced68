#include "code/geosot.h"

#include <algorithm>

#include "base/error.h"
#include "code/code_reader.h"
#include "code/text_code.h"

namespace bdg {
namespace {

// A coordinate is a word of 32 bits: the sign, 8 of degrees, 6 of minutes, 6 of seconds and 11 of ticks. Each digit of
// a code takes one bit from every axis, starting with the signs.
constexpr int kWordBits = 32;
constexpr int kSignShift = 31;
constexpr int kDegreeShift = 23;
constexpr int kMinuteShift = 17;
constexpr int kSecondShift = 11;
constexpr uint32_t kSecond = 1 << kSecondShift;

/// The digits of a GeoSOT code, which are also its level, by our level. 0 where no GeoSOT level matches.
constexpr std::array<int, kFinestLevel + 1> kDigitCounts = {0, 0, 0, 0, 15, 19, 20, 23, 26, 29, 32};

/// Where the bits of longitude, latitude and height lie in a digit. A 2D digit has no room for the last.
glm::u32vec3 placesInDigit(bool hasHeight) { return hasHeight ? glm::u32vec3(1, 2, 0) : glm::u32vec3(0, 1, 2); }

uint32_t toWord(Int index, Int step) {
  const auto ticks = static_cast<uint32_t>(mirrored(index) * step);
  const uint32_t seconds = ticks / kSecond;
  return uint32_t{index < 0} << kSignShift | seconds / 3600 << kDegreeShift | seconds / 60 % 60 << kMinuteShift |
         seconds % 60 << kSecondShift | ticks % kSecond;
}

/// The ticks from the origin that a word spells, which must be under `limit`.
Int toTicks(uint32_t word, Int limit, const char* axis, const CodeReader& in) {
  const Int degrees = word >> kDegreeShift & 0xFF;
  const Int minutes = word >> kMinuteShift & 0x3F;
  const Int seconds = word >> kSecondShift & 0x3F;
  const Int ticks = ((degrees * 60 + minutes) * 60 + seconds) * kSecond + word % kSecond;
  if (minutes >= 60 || seconds >= 60 || ticks >= limit) {
    in.refuse("no cell starts at a ", axis, " of ", degrees, "°", minutes, "′", seconds, "″");
  }
  return ticks;
}

/// Some libraries set off the degrees, the minutes and the seconds.
void skipSeparator(CodeReader& in, int digitsRead) {
  const int bitsLeft = kWordBits - digitsRead;
  if (bitsLeft == kDegreeShift || bitsLeft == kMinuteShift) in.skip('-');
  if (bitsLeft == kSecondShift) in.skip('.');
}

}  // namespace

std::string toGeoSot(const Cell& cell) {
  const int digitCount = kDigitCounts[static_cast<size_t>(cell.level)];
  if (digitCount == 0) {
    fail("invalid-level", "The code \"", toCode(cell), "\" is of level ", cell.level,
         ". Only the cells of levels 4 to 10 are also GeoSOT cells.");
  }
  const Int3 index = cell.wrapped().index;
  const Int3& step = stepOf(cell.level);
  const glm::u32vec3 words(toWord(index.x, step.x), toWord(index.y, step.y), toWord(index.z, step.z));

  std::string code = cell.hasHeight ? "GZ" : "G";
  for (int i = 0; i < digitCount; ++i) {
    const glm::u32vec3 bits = (words >> static_cast<uint32_t>(kSignShift - i) & 1U) << placesInDigit(cell.hasHeight);
    code += kDigits[bits.x | bits.y | bits.z];
  }
  return code;
}

Cell parseGeoSot(std::string_view text) {
  CodeReader in(text, "a GeoSOT code");
  in.next("G", "G");
  const bool hasHeight = in.skip('Z');

  glm::u32vec3 words(0);
  int digitCount = 0;
  do {
    if (digitCount == kWordBits) in.refuse("it goes on after the last level, ", kWordBits);
    skipSeparator(in, digitCount);
    const glm::u32vec3 bits = glm::u32vec3(in.digit(hasHeight ? 8 : 4)) >> placesInDigit(hasHeight) & 1U;
    words |= bits << static_cast<uint32_t>(kSignShift - digitCount++);
  } while (!in.done());

  const auto level = static_cast<int>(std::ranges::find(kDigitCounts, digitCount) - kDigitCounts.begin());
  if (level > kFinestLevel) {
    fail("invalid-level", "The code ", inQuotes(text), " is of GeoSOT level ", digitCount,
         ". Only the cells of GeoSOT levels 15, 19, 20, 23, 26, 29 and 32 are also BeiDou cells.");
  }
  const Int3 ticks{toTicks(words.x, kHalfTurn, "longitude", in), toTicks(words.y, kHalfTurn / 2, "latitude", in),
                   toTicks(words.z, kHeightLimit, "height angle", in)};
  if (ticks.y >= kPolarCap) in.refusePolarCap();
  return {intoOctant(ticks / stepOf(level), glm::bvec3(words >> uint32_t{kSignShift})), level, hasHeight};
}

}  // namespace bdg
