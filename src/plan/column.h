#pragma once

#include "plan/height_set.h"
#include "plan/obstacle.h"
#include "plan/square_heights.h"

namespace bdg::plan {

/// How well a square's free layers stand for all the free space over it.
enum class Fit : uint8_t {
  Unknown,
  Poor,   ///< It has to be quartered.
  Rough,  ///< They leave out some room just above roofs and slopes, from where one can climb into them.
  Close,  ///< They leave out less than a cell, or the square is as small as any.
};

/// Metres that are kept free beyond the margins, for the rounding of legs.
double slackOf(const Stage& stage);

/// Finds the heights at which the aircraft can be anywhere in a square. It is used for one square after another.
class Column {
 public:
  Column(const Stage& stage, const SearchArea& area);

  /// `candidates` are `near` a square that holds it, if that `isListed`. It is `Unknown` while ground is missing.
  Fit survey(const TileKey& key, const std::span<const Obstacle*>* candidates);

  [[nodiscard]] const std::vector<HeightSpan>& free() const { return free_.spans(); }
  /// What is within the band all over the square.
  [[nodiscard]] const Interval& band() const { return band_.everywhere; }
  [[nodiscard]] bool isListed() const { return isListed_; }
  [[nodiscard]] const std::vector<const Obstacle*>& near() const { return near_; }

  [[nodiscard]] size_t bytes() const { return finder_.bytes(); }
  double takeCost() { return std::exchange(heights_.cost, 0); }

 private:
  /// Ticks: 128 m. A larger square is quartered rather than list many obstacles, or pass over many roofs as one.
  static constexpr Int kCityBlock = 8192;

  void moveTo(const TileKey& key);
  bool list();
  [[nodiscard]] Fit fit() const;

  // Each of these takes an obstacle's heights away, and returns whether it is near.
  bool avoid(const Obstacle& obstacle);
  bool avoidPrism(const Obstacle& obstacle);
  bool avoidCorridor(const Obstacle& obstacle);
  bool avoidCells(const Obstacle& obstacle);
  void block(const Spread& heights, Contact contact);

  void keepIn();
  [[nodiscard]] Contact timesHeldBy(const Obstacle& keepIn) const;
  [[nodiscard]] Intervals heldTogether() const;
  void setPrices();

  /// The times at which the aircraft may be over the square, with its margin.
  [[nodiscard]] Interval periodOf(const TimedZone& timed) const;
  /// In ticks: the band with the vertical margin, over an area.
  [[nodiscard]] Box boxOver(Box area) const;

  const Stage& stage_;
  const PlanRequest& request_;
  const SearchArea& area_;
  ObstacleFinder finder_;
  SquareHeights heights_;
  double slack_, verticalSlack_;
  /// The level is so near the aircraft in size that a prism is quickly taken as its columns, each as tall as any.
  bool scansCells_;

  // Of the square in hand:
  std::optional<SquareReach> square_;
  Box reach_, cellReach_;     ///< The second is rounded out to the cells of the level.
  Interval scaledLatitudes_;  ///< Those for which `scale_` holds.
  glm::dvec2 scale_{};
  double fromEnds_ = 0;  ///< Metres to the nearer end of the stage.
  bool isFinest_ = false, isListed_ = false;
  Spread band_;
  HeightSet free_;      ///< Free everywhere.
  HeightSet possible_;  ///< Maybe free somewhere.
  std::vector<const Obstacle*> found_, near_;
  std::vector<const Volume*> keepIns_;
  int roofs_ = 0;             ///< Obstacles that stand on the floor of the band, in part of the square.
  bool isIntricate_ = false;  ///< Something else is in part of it.
  bool hasManyPrices_ = false;
};

}  // namespace bdg::plan
