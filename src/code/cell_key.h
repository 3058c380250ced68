#pragma once

#include <compare>
#include <vector>

#include "code/siblings.h"

namespace bdg {

/// A cell as two integers that sort as its code does, so that a cell comes right before all those inside it.
///
/// From the top: one bit for 3D, 19 for the level-1 cell, a field for each finer level, and the cell's level. A field
/// holds the rank among siblings, or 0 if the cell does not reach that level.
class CellKey {
 public:
  CellKey() = default;
  explicit CellKey(const Cell& cell);

  /// Its longitudes are within ±180°.
  [[nodiscard]] Cell cell() const;

  bool operator==(const CellKey&) const = default;
  std::strong_ordering operator<=>(const CellKey&) const = default;

  [[nodiscard]] int level() const { return static_cast<int>(low_ & kLevelMask); }
  [[nodiscard]] bool hasHeight() const { return high_ >> kHeightShift != 0; }

  /// `level` is no finer than its own.
  [[nodiscard]] CellKey ancestor(int level) const {
    const uint64_t kept = ~uint64_t{0} << kShifts[level];
    return level < kFirstLowLevel ? CellKey(high_ & kept, level) : CellKey(high_, (low_ & kept) | level);
  }
  /// A cell contains itself.
  [[nodiscard]] bool contains(CellKey other) const {
    return other.level() >= level() && other.ancestor(level()) == *this;
  }

  /// The rank among its siblings of the ancestor at `level`, which is from 2 to the cell's own.
  [[nodiscard]] uint32_t rankAt(int level) const {
    return static_cast<uint32_t>((level < kFirstLowLevel ? high_ : low_) >> kShifts[level]) % (1U << kWidths[level]);
  }

  /// Neither is for level 10.
  [[nodiscard]] uint32_t childCount() const { return Siblings(level() + 1, hasHeight()).count(); }
  [[nodiscard]] CellKey child(uint32_t rank) const { return childAt(level() + 1, rank); }
  /// For callers that know the child's level as a constant.
  [[nodiscard]] CellKey childAt(int level, uint32_t rank) const {
    CellKey found(high_, low_ + 1);
    found.put(level, rank);
    return found;
  }

  /// In linear time.
  static void sort(std::vector<CellKey>& keys);

 private:
  static constexpr int kFirstLowLevel = 6;
  static constexpr std::array<uint8_t, kFinestLevel + 1> kWidths = {0, 19, 10, 4, 12, 12, 3, 9, 9, 9, 9};
  static constexpr std::array<uint8_t, kFinestLevel + 1> kShifts = {0, 38, 28, 24, 12, 0, 40, 31, 22, 13, 4};
  static constexpr int kHeightShift = 57;
  static constexpr uint64_t kLevelMask = 15;

  CellKey(uint64_t high, uint64_t low) : high_(high), low_(low) {}

  void put(int level, uint64_t rank) { (level < kFirstLowLevel ? high_ : low_) |= rank << kShifts[level]; }

  uint64_t high_ = 0, low_ = 0;
};

}  // namespace bdg
