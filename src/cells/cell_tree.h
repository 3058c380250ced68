#pragma once

#include <algorithm>
#include <span>

#include "base/bytes.h"
#include "code/cell.h"

namespace bdg {

/// A list of cells of mixed levels, as the part of the grid's hierarchy that leads to them.
///
/// A mark names what colours a cell. Marks below `size()` are places in the list. Each of the others belongs to a
/// branch, which is a cell with finer ones in it.
class CellTree {
 public:
  static constexpr uint32_t kNone = ~0U;

  struct Visit {
    int level = 0;
    Box box;                 ///< In 2D, it spans all heights.
    Box bounds;              ///< Of what the list fills in it.
    uint32_t owner = kNone;  ///< The finest listed cell that holds it. Of those that repeat, the last counts.
    uint32_t branch = kNone;
    bool isSolid = false;

    [[nodiscard]] bool isLeaf() const { return branch == kNone; }
  };

  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] bool hasHeight() const { return hasHeight_; }
  [[nodiscard]] Box bounds() const { return root().bounds; }
  [[nodiscard]] uint32_t paletteIndexOf(const Visit& visit) const {
    return visit.isLeaf() ? visit.owner : size_ + visit.branch;
  }

  [[nodiscard]] Int3 stepAt(int level) const {
    return {stepOf(level).x, stepOf(level).y, hasHeight_ ? stepOf(level).z : 2 * kHeightLimit};
  }

  /// Calls `enter(visit)` for the cells that overlap a box, and goes into those for which it returns true.
  void walk(const Box& within, auto&& enter) const { walkUnder(root(), within, enter); }

  /// Those that overlap a box, by row, column and layer. `parent` is no leaf.
  void forEachChild(const Visit& parent, const Box& within, auto&& visit) const {
    const Int3 step = stepAt(parent.level + 1);
    const Box overlap = within & parent.box;
    if (overlap.empty()) return;
    const auto [low, high] = (overlap + -parent.box.low).cells(step);
    const std::span<const Node> children = childrenOf(branches_[parent.branch]);
    const auto seek = [&](auto from, Int x, Int y) {
      return std::ranges::lower_bound(from, children.end(), placeOf({x, y, 0}), {}, &Node::place);
    };
    for (auto child = seek(children.begin(), low.x, low.y); child != children.end();) {
      const Int3 offset = offsetOf(child->place);
      if (offset.y >= high.y) return;
      if (offset.x < low.x || offset.x >= high.x) {
        child = seek(child, low.x, offset.x < low.x ? offset.y : offset.y + 1);
        continue;
      }
      if (offset.z >= low.z && offset.z < high.z) visit(visitOf(*child, parent));
      ++child;
    }
  }

  /// For each branch, the listed cell with the highest value of those that show in it. Without values, any of them.
  [[nodiscard]] std::vector<uint32_t> peaks(std::span<const double> values) const;

  void write(ByteWriter& out) const;
  static CellTree read(ByteReader& in);

 private:
  friend class CellTreeBuilder;

  struct Node {
    uint32_t place = 0;  ///< Its row, column and layer in its parent, a byte each.
    uint32_t owner = kNone, branch = kNone;
  };
  /// Parents come before their children, and the root is first.
  struct Branch {
    uint32_t first = 0, end = 0;  ///< Its children, in `nodes_`.
    uint32_t owner = kNone;
    glm::u32vec3 low{}, high{};  ///< `Visit::bounds`, from the root's corner.
    uint8_t level = 0;
    bool hasGaps = true;  ///< Some of its children are missing.
    bool isSolid = false;
  };

  static uint32_t placeOf(const Int3& offset) {
    return static_cast<uint32_t>(offset.y << 16 | offset.x << 8 | offset.z);
  }
  static Int3 offsetOf(uint32_t place) { return {place >> 8 & 0xFF, place >> 16, place & 0xFF}; }

  [[nodiscard]] std::span<const Node> childrenOf(const Branch& branch) const {
    return std::span(nodes_).subspan(branch.first, branch.end - branch.first);
  }
  [[nodiscard]] Visit root() const;
  [[nodiscard]] Visit visitOf(const Node& node, const Visit& parent) const;

  void walkUnder(const Visit& parent, const Box& within, auto&& enter) const {
    forEachChild(parent, within, [&](const Visit& child) {
      if (child.bounds.overlaps(within) && enter(child) && !child.isLeaf()) walkUnder(child, within, enter);
    });
  }

  uint32_t size_ = 0;
  bool hasHeight_ = true;
  Int3 corner_{};  ///< The root is one turn wide, and starts after the widest stretch of longitude that has no cells.
  std::vector<Node> nodes_;
  std::vector<Branch> branches_;
};

}  // namespace bdg
