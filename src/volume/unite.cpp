#include "volume/unite.h"

#include <algorithm>

#include "base/sort.h"
#include "volume/row_sweep.h"

namespace bdg {
namespace {

struct Side {
  Int x;
  const Box* box;
};

/// Gives the sweep the boxes of one row, as row 0.
void sweepRow(RowSweep& sweep, std::span<const Box> boxes, std::vector<Side>& sides) {
  sides.clear();
  for (const Box& box : boxes) sides.insert(sides.end(), {{box.low.x, &box}, {box.high.x, &box}});
  sortBy(sides, &Side::x);
  for (size_t i = 0; i < sides.size(); ++i) {
    const auto [x, box] = sides[i];
    sweep.cross(box->low.z, box->high.z, Operand::Include, x == box->low.x);
    if (i + 1 == sides.size() || sides[i + 1].x != x) sweep.settle(0, x);
  }
}

}  // namespace

Spans unite(std::vector<Box> boxes) {
  std::erase_if(boxes, [](const Box& box) { return box.empty(); });
  sortBy(boxes, [](const Box& box) { return -box.low.y; });

  Spans spans;
  Spans row;
  RowSweep sweep(row, false);
  std::vector<Side> sides;
  std::vector<Box> active;
  for (Int y = 0; !boxes.empty() || !active.empty();) {
    if (active.empty()) y = boxes.back().low.y;
    for (; !boxes.empty() && boxes.back().low.y == y; boxes.pop_back()) active.push_back(boxes.back());

    // Rows are alike until a box starts or ends.
    Int end = boxes.empty() ? active.front().high.y : boxes.back().low.y;
    for (const Box& box : active) end = std::min(end, box.high.y);
    row.clear();
    for (sweepRow(sweep, active, sides); y < end; ++y) {
      for (const Span& span : row) spans.emplace_back(span).y = y;
    }
    std::erase_if(active, [&](const Box& box) { return box.high.y == y; });
  }
  return spans;
}

}  // namespace bdg
