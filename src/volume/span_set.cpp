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

Spans SpanSet::spans() const {
  if (items_.empty()) return {};
  // Painting a column costs about a thirtieth of sweeping a span.
  double columns = static_cast<double>(cells_.size().x) * static_cast<double>(cells_.size().y);
  for (const Item& item : items_) columns += (item.x1 - item.x0) / 8.0;
  return cells_.size().z <= 64 && columns < 30.0 * static_cast<double>(items_.size()) ? byPainting() : bySweeping();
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

Spans SpanSet::byPainting() const {
  const auto width = static_cast<size_t>(cells_.size().x);
  const size_t count = width * static_cast<size_t>(cells_.size().y);
  std::array<std::vector<uint64_t>, 3> planes;
  for (const Operand operand : {Operand::Include, Operand::Within, Operand::Exclude}) {
    if (operand != Operand::Within || isRestricted_) planes[static_cast<size_t>(operand)].resize(count);
  }
  for (const auto& [x0, x1, y, z0, z1, operand] : items_) {
    const uint64_t layers = (uint64_t{2} << (z1 - 1)) - (uint64_t{1} << z0);
    uint64_t* const row = &planes[static_cast<size_t>(operand)][y * width];
    for (uint32_t x = x0; x < x1; ++x) row[x] |= layers;
  }
  auto& [kept, within, excluded] = planes;
  for (size_t i = 0; i < count; ++i) kept[i] &= ~excluded[i];
  for (size_t i = 0; i < within.size(); ++i) kept[i] &= within[i];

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
