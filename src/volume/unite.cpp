#include "volume/unite.h"

#include <algorithm>

#include "base/sort.h"

namespace bdg {
namespace {

/// Unites the boxes of one row, sweeping from west to east.
class RowSweep {
 public:
  const Spans& unite(const std::vector<Box>& boxes) {
    corners_.clear();
    for (const auto& [low, high] : boxes) {
      corners_.insert(corners_.end(),
                      {{low.x, low.z, 1}, {low.x, high.z, -1}, {high.x, low.z, -1}, {high.x, high.z, 1}});
    }
    sortBy(corners_, [](const Corner& corner) { return std::pair(corner.x, corner.z); });

    spans_.clear();
    for (size_t i = 0; i < corners_.size(); ++i) {
      apply(corners_[i]);
      if (i + 1 == corners_.size() || corners_[i + 1].x != corners_[i].x) reopenAt(corners_[i].x);
    }
    return spans_;
  }

 private:
  /// East of `x` and above `z`, this many more boxes hold a cell.
  struct Corner {
    Int x, z;
    int change;
  };

  /// Where boxes lie on one another their corners cancel, so the column's list stays short.
  void apply(const Corner& corner) {
    const auto at = std::ranges::lower_bound(column_, corner.z, {}, &Corner::z);
    if (at == column_.end() || at->z != corner.z) {
      column_.insert(at, corner);
    } else {
      at->change += corner.change;
      if (at->change == 0) column_.erase(at);
    }
  }

  /// Ends the spans that do not go on past `x`, and starts the new ones.
  void reopenAt(Int x) {
    std::swap(open_, wasOpen_);
    open_.clear();
    for (const size_t index : wasOpen_) spans_[index].x1 = x;
    auto old = wasOpen_.begin();
    int depth = 0;
    Int bottom = 0;
    for (const Corner& corner : column_) {
      if (depth == 0) bottom = corner.z;
      depth += corner.change;
      if (depth > 0) continue;
      while (old != wasOpen_.end() && spans_[*old].z0 < bottom) ++old;
      const bool goesOn = old != wasOpen_.end() && spans_[*old].z0 == bottom && spans_[*old].z1 == corner.z;
      open_.push_back(goesOn ? *old : spans_.size());
      if (!goesOn) spans_.push_back({0, x, x, bottom, corner.z});
    }
  }

  std::vector<Corner> corners_, column_;
  Spans spans_;
  std::vector<size_t> open_, wasOpen_;  ///< Indexes in `spans_`, from the bottom up.
};

}  // namespace

Spans unite(std::vector<Box> boxes) {
  std::erase_if(boxes, [](const Box& box) { return box.empty(); });
  sortBy(boxes, [](const Box& box) { return -box.low.y; });

  Spans spans;
  RowSweep sweep;
  std::vector<Box> active;
  for (Int y = 0; !boxes.empty() || !active.empty();) {
    if (active.empty()) y = boxes.back().low.y;
    for (; !boxes.empty() && boxes.back().low.y == y; boxes.pop_back()) active.push_back(boxes.back());

    // Rows are alike until a box starts or ends.
    Int end = boxes.empty() ? active.front().high.y : boxes.back().low.y;
    for (const Box& box : active) end = std::min(end, box.high.y);
    for (const Spans& row = sweep.unite(active); y < end; ++y) {
      for (const Span& span : row) spans.emplace_back(span).y = y;
    }
    std::erase_if(active, [&](const Box& box) { return box.high.y == y; });
  }
  return spans;
}

}  // namespace bdg
