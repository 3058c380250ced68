#pragma once

#include "base/intervals.h"

namespace bdg::plan {

/// Some heights at which every metre of flight costs the same.
struct HeightSpan : Interval {
  double price = 1;
};

/// The heights that are left of a band, from the lowest. Two spans touch only where the price changes.
class HeightSet {
 public:
  [[nodiscard]] const std::vector<HeightSpan>& spans() const { return spans_; }

  void reset(const Interval& band) {
    spans_.clear();
    if (!band.empty()) spans_.push_back({band});
  }

  [[nodiscard]] bool overlaps(const Interval& heights) const {
    return std::ranges::any_of(spans_, [&](const Interval& span) { return !(span & heights).empty(); });
  }

  /// In metres.
  [[nodiscard]] double total() const {
    double sum = 0;
    for (const Interval& span : spans_) sum += span.high - span.low;
    return sum;
  }

  void remove(const Interval& heights) { replace(heights, 0); }
  /// Gives some heights a price, or with none takes them away.
  void replace(const Interval& heights, double price);

 private:
  std::vector<HeightSpan> spans_, spare_;
};

}  // namespace bdg::plan
