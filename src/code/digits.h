#pragma once

// What each level adds to a text code (GB/T 39409-2020, clauses 5.2 and 6.2).

#include <string_view>
#include <utility>

#include "code/cell.h"

namespace bdg {

/// Only annex C has a use for the last.
inline constexpr std::string_view kDigits = "0123456789ABCDEF";

/// The level-1 columns on either side of the prime meridian.
inline constexpr Int kColumnsPerSide = 30;

inline constexpr auto kSplits = [] {
  std::array<Int3, kFinestLevel + 1> splits{};
  for (size_t level = 1; level < splits.size(); ++level) splits[level] = kSteps[level - 1] / kSteps[level];
  return splits;
}();

/// Into how many cells of `level` a cell of the level above splits, along each axis.
constexpr const Int3& splitOf(int level) { return kSplits[static_cast<size_t>(level)]; }

/// These call `visit` with each level from 2 to 10 as a constant, so that all that follows from it is one too.
void forEachLevelDownward(auto&& visit) {
  [&]<int... Steps>(std::integer_sequence<int, Steps...>) {
    (visit(std::integral_constant<int, 2 + Steps>()), ...);
  }(std::make_integer_sequence<int, kFinestLevel - 1>());
}
void forEachLevelUpward(auto&& visit) {
  forEachLevelDownward([&](auto level) { visit(std::integral_constant<int, kFinestLevel + 2 - level>()); });
}

/// Levels 3 and 6 write column and row as one digit, in Z order.
constexpr bool isZOrdered(int level) { return level == 3 || level == 6; }

/// The standard has two ways to write a layer's number. They differ at levels 4 and 5.
enum class HeightDigits : uint8_t {
  kMixedRadix,  ///< Clause 6.2: 15 layers to a parent.
  kBinary,      ///< Annex C: 16.
};

constexpr Int heightRadix(int level, HeightDigits digits) {
  const Int layers = splitOf(level).z;
  return digits == HeightDigits::kBinary && layers == 15 ? 16 : layers;
}

/// The numbers that the digits spell: each index, `mirrored`.
inline glm::u32vec3 awayFromOrigin(const Int3& index) {
  return {mirrored(index.x), mirrored(index.y), mirrored(index.z)};
}

/// The inverse of `awayFromOrigin`, in the octant that is to the west, to the south and below as `negative` says.
inline Int3 intoOctant(const Int3& away, const glm::bvec3& negative) {
  return {negative.x ? ~away.x : away.x, negative.y ? ~away.y : away.y, negative.z ? ~away.z : away.z};
}

inline char* writeTwoDecimals(Int value, char* out) {
  *out++ = kDigits[static_cast<size_t>(value) / 10];
  *out++ = kDigits[static_cast<size_t>(value) % 10];
  return out;
}

}  // namespace bdg
