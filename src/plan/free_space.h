#pragma once

#include "plan/arena.h"
#include "plan/column.h"

namespace bdg::plan {

struct SearchNode;

/// Heights at which the aircraft is clear of everything, wherever it is in a square.
struct Layer : HeightSpan {
  std::array<SearchNode*, 2> nodes{};  ///< Of the search from each end.
};

struct FreeSquare {
  std::span<Layer> layers;
  std::span<const Obstacle*> obstacles;  ///< Those that its quarters must heed, if `isListed`.
  FreeSquare* quarters = nullptr;
  Fit fit = Fit::Unknown;
  bool isListed = false;
};

/// Where the aircraft can be: a quadtree of squares of the lattice, each with its free layers.
/// A square is looked at, or quartered, only when a place in it is asked for.
class FreeSpace {
 public:
  explicit FreeSpace(const Stage& stage);

  [[nodiscard]] const SearchArea& area() const { return area_; }
  [[nodiscard]] Arena& arena() { return arena_; }
  [[nodiscard]] size_t bytes() const { return arena_.bytes() + column_.bytes(); }
  /// Of the square that was last looked at.
  [[nodiscard]] const Interval& band() const { return column_.band(); }

  [[nodiscard]] bool holds(Int x, Int y) const {
    return (static_cast<uint64_t>(x - area_.root().x) | static_cast<uint64_t>(y - area_.root().y)) >>
               area_.root().bits ==
           0;
  }

  /// The largest square over a tick that fits at least so well. It is null until the ground there has been fetched.
  FreeSquare* squareAt(Int x, Int y, Fit fit);
  /// Of the square that was last returned.
  [[nodiscard]] const TileKey& key() const { return key_; }

  /// The work done since the last call, as `Steps` counts it.
  double takeCost() { return column_.takeCost() + 4; }

 private:
  bool survey(FreeSquare& square, const FreeSquare* parent);

  SearchArea area_;
  Arena arena_;
  Column column_;
  FreeSquare root_;
  std::array<FreeSquare*, 32> path_{};  ///< By their bits, the squares that hold the last one.
  TileKey key_;
  Fit lastFit_ = Fit::Unknown;
};

}  // namespace bdg::plan
