#pragma once

#include <map>

#include "volume/limits.h"

namespace bdg {

/// Ranges of layers, from the bottom up. They do not touch.
using Stack = std::vector<Layers>;

/// Calls `visit(Layers)` for each piece of `range` that is not in `stack`.
void forEachGap(Layers range, const Stack& stack, auto&& visit) {
  for (const Layers& other : stack) {
    if (other.low >= range.high) break;
    if (other.low > range.low) visit(Layers{range.low, other.low});
    range.low = std::max(range.low, other.high);
  }
  if (range.low < range.high) visit(range);
}

/// The spans of a window as a grid, with a stack for each column. Columns that are alike share one.
class Columns {
 public:
  Columns(const Spans& spans, const Box& cells);

  /// Empty outside the window.
  [[nodiscard]] const Stack& at(Int x, Int y) const {
    const bool isInside = x >= cells_.low.x && x < cells_.high.x && y >= cells_.low.y && y < cells_.high.y;
    return stacks_[isInside ? grid_[indexOf(x, y)] : 0];
  }

 private:
  [[nodiscard]] size_t indexOf(Int x, Int y) const {
    return static_cast<size_t>((y - cells_.low.y) * cells_.size().x + x - cells_.low.x);
  }
  uint32_t withRange(uint32_t stack, const Layers& range);

  Box cells_;
  std::vector<uint32_t> grid_;
  std::vector<Stack> stacks_{Stack()};
  std::map<std::tuple<uint32_t, Int, Int>, uint32_t> sums_;
};

}  // namespace bdg
