// Compiled for speed.
#include "volume/span_set.h"

#include <numeric>

namespace bdg {
namespace {

struct End {
  uint32_t x, y, item;
};

/// A radix sort, which keeps the order of those that are level.
void sortAlong(std::vector<End>& ends, uint32_t End::* axis, Int greatest) {
  const int bits = std::bit_width(static_cast<uint64_t>(greatest));
  const auto passes = static_cast<int>(ceilDiv(bits, std::min<Int>(std::bit_width(ends.size()) + 1, 12)));
  std::vector<End> sorted(ends.size());
  for (int pass = 0; pass < passes; ++pass) {
    const auto width = static_cast<int>(ceilDiv(bits, passes));
    const auto digitOf = [&](const End& end) { return end.*axis >> pass * width & ((1U << width) - 1); };
    std::vector<uint32_t> starts(size_t{1} << width);
    for (const End& end : ends) ++starts[digitOf(end)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const End& end : ends) sorted[starts[digitOf(end)]++] = end;
    ends.swap(sorted);
  }
}

}  // namespace

void SpanSet::add(const Box& cells, Operand operand) {
  const Box within = cells & cells_;
  if (within.empty()) return;
  const glm::u32vec3 low(within.low - cells_.low);
  const glm::u32vec3 high(within.high - cells_.low);
  for (uint32_t y = low.y; y < high.y; ++y) items_.push_back({low.x, high.x, y, low.z, high.z, operand});
}

void SpanSet::add(const Spans& spans, Operand operand) {
  for (const Span& span : spans) add(span.cells(), operand);
}

bool SpanSet::suitsPainting() const {
  // Painting a column costs about a thirtieth of sweeping a span.
  uint64_t columns = 0;
  for (const Item& item : items_) columns += item.x1 - item.x0;
  const double area = static_cast<double>(cells_.size().x) * static_cast<double>(cells_.size().y);
  return cells_.size().z <= 64 && area + static_cast<double>(columns) / 8 < 30.0 * static_cast<double>(items_.size());
}

Spans SpanSet::spans() const {
  if (items_.empty()) return {};
  return suitsPainting() ? byPainting() : bySweeping();
}

std::optional<Int> SpanSet::quickCount() const {
  if (!suitsPainting()) return std::nullopt;
  Int count = 0;
  for (const uint64_t layers : painted()) count += std::popcount(layers);
  return count;
}

Spans SpanSet::bySweeping() const {
  std::vector<End> ends;
  ends.reserve(2 * items_.size());
  for (uint32_t i = 0; i < items_.size(); ++i) {
    for (const uint32_t x : {items_[i].x0, items_[i].x1}) ends.push_back({x, items_[i].y, i});
  }
  sortAlong(ends, &End::x, cells_.size().x);
  sortAlong(ends, &End::y, cells_.size().y - 1);
  Spans spans;
  RowSweep sweep(spans, isRestricted_);
  const Int3& corner = cells_.low;
  for (auto end = ends.begin(); end != ends.end(); ++end) {
    const Item& item = items_[end->item];
    sweep.cross(corner.z + item.z0, corner.z + item.z1, item.operand, end->x == item.x0);
    if (end + 1 == ends.end() || end[1].x != end->x || end[1].y != end->y)
      sweep.settle(corner.y + end->y, corner.x + end->x);
  }
  return spans;
}

std::vector<uint64_t> SpanSet::painted() const {
  const auto width = static_cast<size_t>(cells_.size().x);
  const auto paint = [&](std::vector<uint64_t>& plane, Operand operand, auto&& apply) {
    constexpr uint32_t kStride = 8;  // Most runs are shorter, and then take no branch that is hard to guess.
    plane.resize(width * static_cast<size_t>(cells_.size().y) + kStride);
    for (const Item& item : items_) {
      if (item.operand != operand) continue;
      const uint64_t layers = (uint64_t{2} << (item.z1 - 1)) - (uint64_t{1} << item.z0);
      for (uint32_t x = item.x0; x < item.x1; x += kStride) {
        uint64_t* const columns = &plane[item.y * width + x];
        for (uint32_t i = 0; i < kStride; ++i) apply(columns[i], layers & -uint64_t{x + i < item.x1});
      }
    }
  };
  const auto add = [](uint64_t& column, uint64_t layers) { column |= layers; };
  std::vector<uint64_t> kept;
  paint(kept, Operand::Include, add);
  paint(kept, Operand::Exclude, [](uint64_t& column, uint64_t layers) { column &= ~layers; });
  if (isRestricted_) {
    std::vector<uint64_t> within;
    paint(within, Operand::Within, add);
    for (size_t i = 0; i < kept.size(); ++i) kept[i] &= within[i];
  }
  return kept;
}

Spans SpanSet::byPainting() const {
  const auto width = static_cast<size_t>(cells_.size().x);
  const size_t count = width * static_cast<size_t>(cells_.size().y);
  const std::vector<uint64_t> kept = painted();
  Spans spans;
  spans.reserve(2 * items_.size());
  std::vector<uint32_t> ends(width + 1);
  const Int3& corner = cells_.low;
  for (size_t y = 0; y * width < count; ++y) {
    // Where the row changes is found without a branch, which would mostly be guessed wrong.
    const uint64_t* const row = &kept[y * width];
    size_t changes = 0;
    for (uint32_t x = 1; x < width; ++x) {
      ends[changes] = x;
      changes += static_cast<size_t>(row[x] != row[x - 1]);
    }
    ends[changes++] = width;
    for (uint32_t x = 0; const uint32_t end : std::span(ends).first(changes)) {
      for (uint64_t layers = row[x]; layers != 0;) {
        const uint64_t carried = layers + (layers & -layers);
        spans.push_back({corner.y + static_cast<Int>(y), corner.x + x, corner.x + end,
                         corner.z + std::countr_zero(layers), corner.z + std::countr_zero(carried)});
        layers &= carried;
      }
      x = end;
    }
  }
  return spans;
}

Spans differenceOf(const Spans& a, const Spans& b, const Box& cells) {
  SpanSet set(cells);
  set.add(a, Operand::Include);
  set.add(b, Operand::Exclude);
  return set.spans();
}

}  // namespace bdg
