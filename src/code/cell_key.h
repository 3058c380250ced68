#pragma once

#include <algorithm>
#include <bit>
#include <compare>

#include "code/siblings.h"

namespace bdg {

/// A cell as one integer that sorts as its code does, so that a cell comes right before all those inside it.
///
/// From the top: one bit for 3D, 19 for the level-1 cell, and 12 for each finer level. Those hold the rank among
/// siblings plus one, or 0 for the levels that the cell does not reach.
class CellKey {
 public:
  explicit CellKey(const Cell& cell);

  /// Its longitudes are within ±180°.
  [[nodiscard]] Cell cell() const;

  bool operator==(const CellKey&) const = default;
  std::strong_ordering operator<=>(const CellKey&) const = default;

  [[nodiscard]] int level() const {
    const auto low = static_cast<uint64_t>(bits_);
    const int zeros = low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(static_cast<uint64_t>(bits_ >> 64));
    return std::max(1, kFinestLevel - zeros / kRankBits);
  }

  /// At the cell's own level or a finer one, it is the cell itself.
  [[nodiscard]] CellKey ancestor(int level) const { return CellKey(bits_ >> shiftOf(level) << shiftOf(level)); }
  /// A cell contains itself.
  [[nodiscard]] bool contains(CellKey other) const { return other.ancestor(level()) == *this; }

  /// The rank among its siblings of the ancestor at `level`, which is from 2 to the cell's own.
  [[nodiscard]] uint32_t rankAt(int level) const {
    return static_cast<uint32_t>(bits_ >> shiftOf(level)) % (1 << kRankBits) - 1;
  }

  /// Neither is for level 10.
  [[nodiscard]] uint32_t childCount() const { return Siblings(level() + 1, hasHeight()).count(); }
  [[nodiscard]] CellKey child(uint32_t rank) const { return CellKey(bits_ | Bits{rank + 1} << shiftOf(level() + 1)); }

 private:
  using Bits = __uint128_t;
  static constexpr int kRankBits = 12;
  static constexpr int kHeightShift = 127;

  explicit CellKey(Bits bits) : bits_(bits) {}

  static constexpr int shiftOf(int level) { return (kFinestLevel - level) * kRankBits; }
  [[nodiscard]] bool hasHeight() const { return bits_ >> kHeightShift != 0; }

  Bits bits_;
};

}  // namespace bdg
