#pragma once

#include <typeinfo>

#include "base/prefetch.h"
#include "polygon/small_scan.h"
#include "volume/prism.h"
#include "volume/span_set.h"

namespace bdg {

/// Level prisms that are a few columns across, such as buildings. Their outlines lie all over the memory, so they wait
/// for it together.
class SmallPrisms {
 public:
  SmallPrisms(const Int3& step, Operand operand, SpanSet& set) : step_(step), operand_(operand), set_(set) {}

  /// Of an extent that is rounded as in a `CoarseBox`. Doubles divide faster than 64-bit integers, and here as exactly.
  [[nodiscard]] Box cellsOf(const Box& extent) const {
    const glm::dvec3 step(step_);
    return {Int3(glm::floor(glm::dvec3(extent.low) / step)), Int3(glm::ceil(glm::dvec3(extent.high) / step))};
  }

  /// Returns whether it is time to `flush`.
  bool add(const Volume& member, const Box& cells) {
    waiting_[size_++] = {&member, cells};
    return size_ == waiting_.size();
  }

  /// Calls `other(member)` for those that turn out to be of another kind. `last` becomes any single column, in ticks.
  void flush(Box& last, auto&& other) {
    const std::span all = std::span(waiting_).first(std::exchange(size_, 0));
    for (const Waiting& each : all) prefetch(each.member);
    for (Waiting& each : all) {
      const auto* prism = typeid(*each.member) == typeid(Prism) ? static_cast<const Prism*>(each.member) : nullptr;
      if (prism == nullptr || !prism->limits().isLevel() || prism->limits().upper().height == kUnlimited) continue;
      each.outline = prism->outline().get();
      prefetch(each.outline, sizeof(Outline));
    }
    for (const Waiting& each : all) {
      if (each.outline != nullptr && each.outline->isSmall()) prefetch(each.outline->address());
    }
    for (const auto& [member, cells, outline] : all) {
      if (outline != nullptr && scan_.scan(*outline, step_, cells)) {
        set_.add(cells, [&](size_t y) { return scan_.row(y); }, operand_);
        if (cells.size().x == 1 && cells.size().y == 1) last = cells * step_;
      } else {
        other(*member);
      }
    }
  }

 private:
  struct Waiting {
    const Volume* member = nullptr;
    Box cells;
    const Outline* outline = nullptr;
  };

  Int3 step_;
  Operand operand_;
  SpanSet& set_;
  SmallScan scan_;
  std::array<Waiting, 24> waiting_;
  size_t size_ = 0;
};

}  // namespace bdg
