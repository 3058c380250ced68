#pragma once

#include "volume/volume.h"

namespace bdg {

/// The part that some cells play in a combination.
enum class Operand : uint8_t { Include, Within, Exclude };

/// Combines the spans of a row as their ends go by from the west. It keeps the cells that are in some `Include`, in
/// some `Within` if it is restricted, and in no `Exclude`. Each span that it makes is as tall as it can be.
class RowSweep {
 public:
  RowSweep(Spans& out, bool isRestricted) : out_(out), always_(isRestricted ? 0 : unitOf(Operand::Within)) {}

  /// A span of the layers from `z0` up to `z1` starts or ends.
  void cross(Int z0, Int z1, Operand operand, bool isStart) {
    const Counts change = isStart ? unitOf(operand) : -unitOf(operand);
    apply(z0, change);
    apply(z1, -change);
  }

  /// Once all that start or end at a column have been crossed: ends the spans that do not go on, and starts new ones.
  void settle(Int y, Int x) {
    std::swap(open_, wasOpen_);
    open_.clear();
    for (const size_t index : wasOpen_) out_[index].x1 = x;
    auto old = wasOpen_.begin();
    Counts counts = always_;
    bool wasIn = false;
    Int bottom = 0;
    for (const auto& [z, change] : column_) {
      counts += change;
      if (keeps(counts) == wasIn) continue;
      wasIn = !wasIn;
      if (wasIn) {
        bottom = z;
        continue;
      }
      while (old != wasOpen_.end() && out_[*old].z0 < bottom) ++old;
      const bool goesOn = old != wasOpen_.end() && out_[*old].z0 == bottom && out_[*old].z1 == z;
      open_.push_back(goesOn ? *old : out_.size());
      if (!goesOn) out_.push_back({y, x, x, bottom, z});
    }
  }

 private:
  /// How many spans of each operand hold a cell, in 21 bits each.
  using Counts = Int;
  static constexpr Counts unitOf(Operand operand) { return Counts{1} << 21 * static_cast<int>(operand); }
  static constexpr bool keeps(Counts counts) {
    return counts < unitOf(Operand::Exclude) && counts > unitOf(Operand::Within) &&
           (counts & (unitOf(Operand::Within) - 1)) != 0;
  }

  /// Above `z`, the counts differ by this much.
  struct Face {
    Int z;
    Counts change;
  };

  /// Where spans lie on one another their faces cancel, so the column's list stays short.
  void apply(Int z, Counts change) {
    const auto at = std::ranges::lower_bound(column_, z, {}, &Face::z);
    if (at == column_.end() || at->z != z) {
      column_.insert(at, {z, change});
    } else {
      at->change += change;
      if (at->change == 0) column_.erase(at);
    }
  }

  Spans& out_;
  Counts always_;
  std::vector<Face> column_;
  std::vector<size_t> open_, wasOpen_;  ///< Indexes in `out_`, from the bottom up.
};

}  // namespace bdg
