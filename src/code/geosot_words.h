#pragma once

#include "code/cell.h"

namespace bdg::geosot {

// A coordinate is a word of 32 bits: the sign, 8 of degrees, 6 of minutes, 6 of seconds and 11 of ticks. Each digit of
// a code takes one bit from every axis, starting with the signs.
inline constexpr int kWordBits = 32;
inline constexpr int kSignShift = 31;
inline constexpr int kDegreeShift = 23;
inline constexpr int kMinuteShift = 17;
inline constexpr int kSecondShift = 11;
inline constexpr uint32_t kSecond = 1 << kSecondShift;

/// The digits of a GeoSOT code, which are also its level, by our level. 0 where no GeoSOT level matches.
inline constexpr std::array<int, kFinestLevel + 1> kDigitCounts = {0, 0, 0, 0, 15, 19, 20, 23, 26, 29, 32};

/// Of longitude, latitude and height. Throws for levels 1 to 3.
glm::u32vec3 wordsOf(const Cell& cell);

/// At a GeoSOT level from 9. Without a height, z is from 0 to 1.
/// A refusal is only a reason, for the caller to put in a sentence.
Box boxOf(const glm::u32vec3& words, int level, bool hasHeight);

inline bool isInPolarCap(const Box& box) { return mirrored(box.low.y) >= kPolarCap; }

}  // namespace bdg::geosot
