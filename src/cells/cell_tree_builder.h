#pragma once

#include <memory>

#include "base/block_list.h"
#include "base/steps.h"
#include "cells/cell_tree.h"

namespace bdg {

// Shared with web/.
inline constexpr size_t kMostListedCells = 5'000'000;

/// Makes a `CellTree` from the top down, by sorting each branch's cells among its children.
class CellTreeBuilder final : public SteppedTask {
 public:
  /// Before the first step. Throws if 2D and 3D cells are mixed, or if they are too many.
  void add(const Cell& cell) { add({&cell, 1}, 0); }
  /// One entry of the list that is several cells. Of two that have the same cell, the one with the greater `fineness`
  /// counts, which is less than 32.
  void add(std::span<const Cell> pieces, uint32_t fineness);

  /// Null until it is done.
  [[nodiscard]] const std::shared_ptr<const CellTree>& tree() const { return finished_; }

 private:
  struct Item {
    glm::u32vec3 corner;  ///< In ticks, from the corner of the root.
    uint32_t index : 23, level : 4, fineness : 5;
    uint32_t key = 0;  ///< Twice the rank of the child that holds it, plus 1 if it is finer than that child.
  };

  Steps run() override;
  Steps placeRoot();
  Steps split(uint32_t branch);
  Steps sortByKey(std::span<Item> items, size_t keys);
  void addChild(uint32_t parent, const Int3& offset, const glm::u32vec3& corner, std::span<Item> items);
  Steps summarise();

  CellTree tree_;
  std::shared_ptr<const CellTree> finished_;
  std::vector<Item> items_, unsorted_;
  size_t placed_ = 0;  ///< Levels that the items have gone down, and that they have to.
  size_t toPlace_ = 0;

  // These grow without being copied, which would be one long step.
  BlockList<Item> added_;
  BlockList<CellTree::Node> nodes_;
  /// Until one is split, its `first` and `end` are those of its items. Until `summarise`, its `low` is its corner.
  BlockList<CellTree::Branch> branches_;
};

}  // namespace bdg
