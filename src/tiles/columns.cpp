#include "tiles/columns.h"

#include <algorithm>

namespace bdg {

Columns::Columns(const Spans& spans, const Box& cells)
    : cells_(cells), grid_(static_cast<size_t>(cells.size().x * cells.size().y)) {
  for (const Span& span : spans) {
    std::optional<uint32_t> before;
    uint32_t after = 0;
    for (uint32_t& stack : std::span(grid_).subspan(indexOf(span.x0, span.y), span.x1 - span.x0)) {
      if (before != stack) after = withRange(*(before = stack), {span.z0, span.z1});
      stack = after;
    }
  }
}

uint32_t Columns::withRange(uint32_t stack, const Layers& range) {
  const auto [sum, isNew] = sums_.try_emplace({stack, range.low, range.high}, stacks_.size());
  if (!isNew) return sum->second;

  Stack ranges = stacks_[stack];
  ranges.insert(std::ranges::upper_bound(ranges, range.low, {}, &Layers::low), range);
  Stack& joined = stacks_.emplace_back();
  for (const Layers& next : ranges) {
    if (!joined.empty() && joined.back().high == next.low) {
      joined.back().high = next.high;
    } else {
      joined.push_back(next);
    }
  }
  return sum->second;
}

}  // namespace bdg
