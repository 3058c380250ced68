#pragma once

#include <deque>
#include <memory>

#include "cells/cell_tree.h"

namespace bdg {

/// Makes a `CellTree` a little at a time, from the top down, by sorting each branch's cells among its children.
class CellTreeBuilder {
 public:
  /// Throws if 2D and 3D cells are mixed.
  void add(const Cell& cell);

  /// Once all the cells are added: does a short piece of the work, and returns whether it is all done.
  /// If it throws, the builder is of no more use.
  bool advance();

  /// Null until it is done.
  [[nodiscard]] const std::shared_ptr<const CellTree>& tree() const { return finished_; }

 private:
  struct Item {
    glm::u32vec3 corner;  ///< In ticks, from the corner of the branch that it has come down to.
    uint32_t index;
    uint8_t level;
  };

  void start();
  void split(uint32_t branch, std::span<Item> items);
  void addChild(uint32_t parent, uint32_t place, std::span<Item> items);
  void summarise();

  CellTree tree_;
  std::shared_ptr<const CellTree> finished_;
  std::vector<Item> items_, sorted_;
  std::vector<uint64_t> order_;
  std::deque<std::span<Item>> pending_;  ///< The cells in the last branches, which have yet to be split.
  std::vector<glm::u32vec3> corners_;    ///< Of each branch, from that of the root.
};

}  // namespace bdg
