#pragma once

#include <algorithm>
#include <span>

#include "base/bytes.h"
#include "code/cell.h"

namespace bdg {

/// In place of an index, where there is none.
inline constexpr uint32_t kNoIndex = ~0U;

/// A cell on the way down a `CellTree`.
struct TreeCell {
  int level = 0;
  Box box;                    ///< In 2D, it spans all heights.
  Box bounds;                 ///< Of what the list fills in it.
  uint32_t owner = kNoIndex;  ///< The finest listed cell that holds it. Of those that repeat, the last counts.
  uint32_t branch = kNoIndex;
  bool isSolid = false;

  [[nodiscard]] bool isLeaf() const { return branch == kNoIndex; }
};

/// A list of cells of mixed levels, as the part of the grid's hierarchy that leads to them.
///
/// A branch is a cell with finer ones in it. A chain of only children shares one branch, so there are at most two for
/// each listed cell. Palette indexes below `size()` are places in the list, and each of the others is a branch's.
class CellTree {
 public:
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] bool hasHeight() const { return hasHeight_; }
  [[nodiscard]] Box bounds() const { return root().bounds; }
  [[nodiscard]] uint32_t paletteIndexOf(const TreeCell& cell) const {
    return cell.isLeaf() ? cell.owner : size_ + cell.branch;
  }

  [[nodiscard]] Int3 stepAt(int level) const {
    return {stepOf(level).x, stepOf(level).y, hasHeight_ ? stepOf(level).z : 2 * kHeightLimit};
  }

  /// Calls `enter(cell)` for the cells that overlap a box, and goes into those for which it returns true.
  void walk(const Box& within, auto&& enter) const { walkUnder(root(), within, enter); }

  /// Those that overlap a box, by row, column and layer. `parent` is no leaf.
  void forEachChild(const TreeCell& parent, const Box& within, auto&& visit) const {
    const Int3 step = stepAt(parent.level + 1);
    const Box overlap = within & parent.box;
    if (overlap.empty()) return;
    const Branch& branch = branches_[parent.branch];
    if (branch.level > parent.level) {
      const TreeCell only =
          childAt((Int3(branch.low) + corner_ - parent.box.low) / step, parent, parent.owner, parent.branch);
      if (only.box.overlaps(within)) visit(only);
      return;
    }
    const auto [low, high] = (overlap + -parent.box.low).cells(step);
    const std::span<const Node> children = childrenOf(branch);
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
      if (offset.z >= low.z && offset.z < high.z) visit(childAt(offset, parent, child->owner, child->branch));
      ++child;
    }
  }

  void write(ByteWriter& out) const;
  static CellTree read(ByteReader& in);

 private:
  friend class CellTreeBuilder;
  friend class CellPainter;

  struct Node {
    uint32_t place = 0;  ///< Its row, column and layer in its parent, a byte each.
    uint32_t owner = kNoIndex, branch = kNoIndex;
  };
  /// Parents come before their children, and the root is first.
  struct Branch {
    uint32_t first = 0, end = 0;  ///< Its children, in `nodes_`.
    uint32_t owner = kNoIndex;
    glm::u32vec3 low{}, high{};  ///< Around what its children fill, from the root's corner.
    uint8_t level = 0;           ///< Of the last cell of its chain, which is their parent.
    bool hasGaps = true;         ///< Some cell of its chain lacks a child.
    bool isSolid = false;        ///< Its children fill the whole chain.
  };

  static uint32_t placeOf(const Int3& offset) {
    return static_cast<uint32_t>(offset.y << 16 | offset.x << 8 | offset.z);
  }
  static Int3 offsetOf(uint32_t place) { return {place >> 8 & 0xFF, place >> 16, place & 0xFF}; }

  [[nodiscard]] std::span<const Node> childrenOf(const Branch& branch) const {
    return std::span(nodes_).subspan(branch.first, branch.end - branch.first);
  }
  [[nodiscard]] TreeCell root() const;
  [[nodiscard]] TreeCell childAt(const Int3& offset, const TreeCell& parent, uint32_t owner, uint32_t branch) const;

  void walkUnder(const TreeCell& parent, const Box& within, auto&& enter) const {
    forEachChild(parent, within, [&](const TreeCell& child) {
      if (child.bounds.overlaps(within) && enter(child) && !child.isLeaf()) walkUnder(child, within, enter);
    });
  }

  uint32_t size_ = 0;
  bool hasHeight_ = true;
  Int3 corner_{};  ///< The root is one turn wide, and starts after the widest stretch of longitude that has no cells.
  std::vector<Node> nodes_;
  std::vector<Branch> branches_;
  std::vector<uint32_t> pieces_;  ///< How many cells each entry of the list is. Those past its end are one.
};

}  // namespace bdg
