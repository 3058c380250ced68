#include "code/geosot.h"

#include <algorithm>

#include "base/error.h"
#include "code/code_reader.h"
#include "code/geosot_words.h"

namespace bdg {
namespace {

using namespace geosot;

/// Where the bits of longitude, latitude and height lie in a digit. A 2D digit has no room for the last.
glm::u32vec3 placesInDigit(bool hasHeight) { return hasHeight ? glm::u32vec3(1, 2, 0) : glm::u32vec3(0, 1, 2); }

/// Some libraries set off the degrees, the minutes and the seconds.
void skipSeparator(CodeReader& in, int digitsRead) {
  const int bitsLeft = kWordBits - digitsRead;
  if (bitsLeft == kDegreeShift || bitsLeft == kMinuteShift) in.skip('-');
  if (bitsLeft == kSecondShift) in.skip('.');
}

}  // namespace

std::string toGeoSot(const Cell& cell) {
  const glm::u32vec3 words = wordsOf(cell);
  const int digitCount = kDigitCounts[static_cast<size_t>(cell.level)];
  const glm::u32vec3 places = placesInDigit(cell.hasHeight);
  const size_t start = cell.hasHeight ? 2 : 1;
  std::string code(start + digitCount, 'Z');
  code[0] = 'G';
  for (int i = 0; i < digitCount; ++i) {
    const auto bit = [&](uint32_t word) { return word >> (kSignShift - i) & 1U; };
    code[start + i] = kDigits[bit(words.x) << places.x | bit(words.y) << places.y | bit(words.z) << places.z];
  }
  return code;
}

Cell parseGeoSot(std::string_view text) {
  CodeReader in(text, "a GeoSOT code");
  in.letter('G', 'G', "G");
  const bool hasHeight = in.skip('Z');

  const glm::u32vec3 places = placesInDigit(hasHeight);
  glm::u32vec3 words(0);
  int digitCount = 0;
  do {
    if (digitCount == kWordBits) in.refuse("it goes on after the last level, ", kWordBits);
    skipSeparator(in, digitCount);
    const auto digit = static_cast<uint32_t>(in.digit(hasHeight ? 8 : 4));
    const int shift = kSignShift - digitCount++;
    words.x |= (digit >> places.x & 1U) << shift;
    words.y |= (digit >> places.y & 1U) << shift;
    words.z |= (digit >> places.z & 1U) << shift;
  } while (!in.done());

  const auto level = static_cast<int>(std::ranges::find(kDigitCounts, digitCount) - kDigitCounts.begin());
  if (level > kFinestLevel) {
    fail("invalid-level", Unsaid{"value", text}, "The code ", inQuotes(text), " is of GeoSOT level ",
         Named{"level", digitCount},
         ". Only the cells of GeoSOT levels 15, 19, 20, 23, 26, 29 and 32 are also BeiDou cells.");
  }
  Box box;
  try {
    box = boxOf(words, digitCount, hasHeight);
  } catch (const Error& reason) {
    in.refuse(reason.what());
  }
  if (isInPolarCap(box)) in.refusePolarCap();
  return {floorDiv(box.low, stepOf(level)), level, hasHeight};
}

}  // namespace bdg
