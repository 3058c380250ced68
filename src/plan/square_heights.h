#pragma once

#include "plan/request.h"

namespace bdg::plan {

/// Some heights over a square, which differ from place to place in it.
struct Spread {
  Interval somewhere, everywhere;

  [[nodiscard]] Spread grown(double by) const { return {somewhere.grown(by), everywhere.grown(by)}; }
};

/// Turns limits into heights above the route's reference, over one square at a time.
class SquareHeights {
 public:
  /// Why the heights that were given since `moveTo` are of no use.
  enum class Lack : uint8_t { Nothing, Void, TooLarge, Samples };

  explicit SquareHeights(const Stage& stage);

  /// `reach` is the square with the aircraft's margin around it.
  void moveTo(const Box& square, const Box& reach);

  [[nodiscard]] Lack lack() const { return lack_; }
  void noteLack(Lack lack) { lack_ = std::max(lack_, lack); }

  /// Above the ellipsoid.
  [[nodiscard]] const Interval& reference() const { return reference_; }

  [[nodiscard]] const std::optional<Datum>& ground() const { return ground_; }

  Spread band();
  /// What lies between limits, anywhere in the reach. With a level, that is rounded out to its layers.
  Spread between(const Limits& limits, std::optional<int> level = std::nullopt);
  /// What is lower than the clearance, for which the margins play no part. It is empty if there is no ground.
  Spread underground();
  /// Of heights above the ellipsoid.
  [[nodiscard]] Spread of(const Interval& heights) const { return relative({heights, heights}); }

  /// As `Steps` counts it.
  double cost = 0;

 private:
  [[nodiscard]] Spread relative(const Spread& heights) const;
  Interval heightsOf(double height, const Datum& datum);
  Interval over(const HeightField& surface, bool isInReach);
  Interval over(const Datum& datum, bool isInReach);

  struct Known {
    const HeightField* surface = nullptr;
    bool isInReach = false;
    Interval heights;
  };

  const PlanRequest& request_;
  Datum datum_, lower_, upper_;
  std::optional<Datum> ground_;

  std::array<Box, 2> areas_;
  std::vector<Known> known_;
  Interval reference_;
  Lack lack_ = Lack::Nothing;
};

}  // namespace bdg::plan
