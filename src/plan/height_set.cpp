#include "plan/height_set.h"

namespace bdg::plan {

void HeightSet::replace(const Interval& heights, double price) {
  if (heights.empty()) return;
  spare_.swap(spans_);
  spans_.clear();
  for (const HeightSpan& span : spare_) {
    for (const HeightSpan& part :
         {HeightSpan{{span.low, std::min(span.high, heights.low)}, span.price}, HeightSpan{span & heights, price},
          HeightSpan{{std::max(span.low, heights.high), span.high}, span.price}}) {
      if (part.low >= part.high || part.price == 0) continue;
      if (!spans_.empty() && spans_.back().high == part.low && spans_.back().price == part.price) {
        spans_.back().high = part.high;
      } else {
        spans_.push_back(part);
      }
    }
  }
}

}  // namespace bdg::plan
