#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "code/lattice.h"

namespace bdg {

/// A bounding-volume hierarchy over boxes that do not change, split at the median of the wider horizontal axis.
class BoxTree {
 public:
  /// Nodes lie in preorder, so a search needs no stack: it goes on to the next node, or skips to `end`.
  struct Node {
    Box bounds;
    uint32_t end = 0;   ///< The node after this one's subtree.
    uint32_t item = 0;  ///< For a leaf, the index of its box.
  };

  BoxTree() = default;
  /// Of nodes that are already in order.
  explicit BoxTree(std::vector<Node>&& nodes) : nodes_(std::move(nodes)) {}

  explicit BoxTree(std::span<const Box> boxes) {
    if (boxes.empty()) return;
    std::vector<uint32_t> items(boxes.size());
    std::iota(items.begin(), items.end(), 0U);
    nodes_.reserve(2 * boxes.size() - 1);
    build(boxes, items);
  }

  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }

  /// Calls `found(item)` for each leaf that `enter(nodeIndex)` accepts, as it has accepted all the nodes above.
  void search(auto&& enter, auto&& found) const {
    for (uint32_t index = 0; index < nodes_.size();) {
      const Node& node = nodes_[index];
      if (!enter(index)) {
        index = node.end;
      } else if (++index == node.end) {
        found(node.item);
      }
    }
  }

  void forEachOverlapping(const Box& box, auto&& found) const {
    search([&](uint32_t index) { return nodes_[index].bounds.overlaps(box); }, found);
  }

 private:
  void build(std::span<const Box> boxes, std::span<uint32_t> items) {
    Box bounds = boxes[items.front()];
    for (const uint32_t item : items) bounds = bounds | boxes[item];
    const size_t index = nodes_.size();
    nodes_.push_back({.bounds = bounds, .item = items.front()});
    if (items.size() > 1) {
      const int axis = bounds.size().x >= bounds.size().y ? 0 : 1;
      const size_t half = items.size() / 2;
      std::nth_element(items.begin(), items.begin() + static_cast<ptrdiff_t>(half), items.end(),
                       [&](uint32_t a, uint32_t b) {
                         return boxes[a].low[axis] + boxes[a].high[axis] < boxes[b].low[axis] + boxes[b].high[axis];
                       });
      build(boxes, items.first(half));
      build(boxes, items.subspan(half));
    }
    nodes_[index].end = static_cast<uint32_t>(nodes_.size());
  }

  std::vector<Node> nodes_;
};

}  // namespace bdg
