// Compiled for speed.
#include "code/cell_key.h"

#include <bit>
#include <numeric>

#include "base/sort.h"

namespace bdg {
namespace {

// The fields of a level-1 cell, in the order of its code: south, below, column, row and layer.
constexpr int kSouthShift = 18;
constexpr int kBelowShift = 17;
constexpr int kColumnShift = 11;
constexpr int kRowShift = 6;

uint32_t packLevel1(const Int3& index) {
  const glm::u32vec3 away = awayFromOrigin(index);
  const auto column = static_cast<uint32_t>(index.x + kColumnsPerSide);
  return uint32_t{index.y < 0} << kSouthShift | uint32_t{index.z < 0} << kBelowShift | column << kColumnShift |
         away.y << kRowShift | away.z;
}

Int3 unpackLevel1(uint32_t bits) {
  const Int3 fields((bits >> kColumnShift & 0x3F) - kColumnsPerSide, bits >> kRowShift & 0x1F, bits & 0x3F);
  return intoOctant(fields, {false, bits >> kSouthShift & 1, bits >> kBelowShift & 1});
}

}  // namespace

CellKey::CellKey(const Cell& cell) : high_(uint64_t{cell.hasHeight} << kHeightShift), low_(cell.level) {
  const Int3 index = cell.wrapped().index;
  glm::u32vec3 away = awayFromOrigin(index);
  forEachLevelUpward([&](auto level) {
    if (level <= cell.level) put(level, Siblings::ascend<level>(away, cell.hasHeight));
  });
  put(1, packLevel1(intoOctant(away, {index.x < 0, index.y < 0, index.z < 0})));
}

Cell CellKey::cell() const {
  const Int3 root = unpackLevel1(rankAt(1));
  glm::u32vec3 away = awayFromOrigin(root);
  forEachLevelDownward([&](auto finer) {
    if (finer <= level()) Siblings::descend<finer>(away, rankAt(finer), hasHeight());
  });
  return {intoOctant(away, {root.x < 0, root.y < 0, root.z < 0}), level(), hasHeight()};
}

void CellKey::sort(std::vector<CellKey>& keys) {
  constexpr int kDigitBits = 11;
  constexpr size_t kFewestForRadix = 512;
  if (std::ranges::is_sorted(keys)) return;
  if (keys.size() < kFewestForRadix) return sortBy(keys);

  // A radix sort from the last digit, of only those bits in which keys differ: in a city, less than half.
  std::vector<CellKey> other(keys.size());
  std::vector<uint32_t> starts(size_t{1} << kDigitBits);
  for (const auto word : {&CellKey::low_, &CellKey::high_}) {
    uint64_t differing = 0;
    for (const CellKey& key : keys) differing |= key.*word ^ keys[0].*word;
    while (differing != 0) {
      const int shift = std::countr_zero(differing);
      const auto digitOf = [=](const CellKey& key) {
        return static_cast<uint32_t>(key.*word >> shift) % (1 << kDigitBits);
      };
      std::ranges::fill(starts, 0);
      for (const CellKey& key : keys) ++starts[digitOf(key)];
      std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
      for (const CellKey& key : keys) other[starts[digitOf(key)]++] = key;
      keys.swap(other);
      differing = differing >> shift >> kDigitBits << kDigitBits << shift;
    }
  }
}

}  // namespace bdg
