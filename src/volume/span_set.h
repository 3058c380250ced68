#pragma once

#include "volume/row_sweep.h"

namespace bdg {

/// Set operations on spans, which may come in any order and overlap: see `RowSweep`. The time is linear in them.
class SpanSet {
 public:
  /// Only these cells count. They are less than 2^32 across.
  explicit SpanSet(const Box& cells, bool isRestricted = false) : cells_(cells), isRestricted_(isRestricted) {}

  /// A box of cells, which may be empty.
  void add(const Box& cells, Operand operand);
  void add(const Spans& spans, Operand operand);
  /// Those columns of a box for which `rowAt(y)` has a bit. Both count from its corner.
  void add(const Box& cells, auto&& rowAt, Operand operand) {
    const Box within = cells & cells_;
    if (within.empty()) return;
    const glm::u32vec3 low(within.low - cells_.low), size(within.size()), skipped(within.low - cells.low);
    for (uint32_t y = 0; y < size.y; ++y) {
      for (uint32_t bits = rowAt(skipped.y + y) >> skipped.x & ((1U << size.x) - 1); bits != 0;) {
        const uint32_t carried = bits + (bits & -bits);
        items_.push_back({low.x + std::countr_zero(bits), low.x + std::countr_zero(carried), low.y + y, low.z,
                          low.z + size.z, operand});
        bits &= carried;
      }
    }
  }

  /// As a cover has them.
  [[nodiscard]] Spans spans() const;
  /// How many cells those have, if it can be told without making them.
  [[nodiscard]] std::optional<Int> quickCount() const;

 private:
  /// From the corner of the cells.
  struct Item {
    uint32_t x0, x1, y, z0, z1;
    Operand operand;
  };

  [[nodiscard]] Spans bySweeping() const;
  [[nodiscard]] bool suitsPainting() const;
  /// Each column as a word, with a bit for each layer, row by row.
  [[nodiscard]] std::vector<uint64_t> painted() const;
  [[nodiscard]] Spans byPainting() const;

  Box cells_;
  bool isRestricted_;
  std::vector<Item> items_;
};

/// The cells of `a` that are not in `b`. Both lie within `cells`.
Spans differenceOf(const Spans& a, const Spans& b, const Box& cells);

}  // namespace bdg
