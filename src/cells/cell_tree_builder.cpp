#include "cells/cell_tree_builder.h"

#include <utility>

#include "base/error.h"
#include "code/text_code.h"

namespace bdg {
namespace {

constexpr Int3 kWorldCorner(-kHalfTurn, -kPolarCap, -kHeightLimit);
constexpr Int kColumns = 2 * kColumnsPerSide;
constexpr size_t kItemsAtATime = 16'384;

/// The level-1 column after the longest run of empty ones. Bit i is set if column i has cells.
Int columnAfterWidestGap(uint64_t occupied) {
  Int best = 0;
  Int widest = 0;
  for (Int i = 0, gap = 0; i < 2 * kColumns; ++i) {
    if ((occupied >> (i % kColumns) & 1) == 0) {
      ++gap;
      continue;
    }
    if (gap > widest) std::tie(best, widest) = std::pair(i % kColumns, gap);
    gap = 0;
  }
  return best;
}

}  // namespace

void CellTreeBuilder::add(const Cell& cell) {
  if (items_.empty()) tree_.hasHeight_ = cell.hasHeight;
  if (cell.hasHeight != tree_.hasHeight_) {
    fail("invalid-code", "\"", toCode(cell), "\" is a ", cell.hasHeight ? "3D" : "2D",
         " code, and those before it are not. 2D and 3D codes cannot be mixed.");
  }
  Int3 corner = cell.wrapped().box().low - kWorldCorner;
  if (!cell.hasHeight) corner.z = 0;
  items_.push_back({corner, static_cast<uint32_t>(items_.size()), static_cast<uint8_t>(cell.level)});
}

void CellTreeBuilder::start() {
  if (items_.empty()) fail("invalid-code", "The list of codes is empty.");
  tree_.size_ = items_.size();
  uint64_t occupied = 0;
  for (const Item& item : items_) occupied |= uint64_t{1} << item.corner.x / static_cast<uint32_t>(stepOf(1).x);
  const Int west = columnAfterWidestGap(occupied) * stepOf(1).x;
  for (Item& item : items_) item.corner.x = item.corner.x - west + (item.corner.x < west ? kFullTurn : 0);
  tree_.corner_ = kWorldCorner + Int3(west, 0, 0);
  tree_.branches_.emplace_back();
  corners_.emplace_back(0);
  pending_.emplace_back(items_);
}

bool CellTreeBuilder::advance() {
  if (tree_.branches_.empty()) start();
  for (size_t done = 0; done < kItemsAtATime && !pending_.empty(); pending_.pop_front()) {
    done += pending_.front().size();
    split(tree_.branches_.size() - pending_.size(), pending_.front());
  }
  if (pending_.empty()) {
    summarise();
    finished_ = std::make_shared<CellTree>(std::move(tree_));
  }
  return pending_.empty();
}

void CellTreeBuilder::split(uint32_t branch, std::span<Item> items) {
  const glm::u32vec3 step(tree_.stepAt(tree_.branches_[branch].level + 1));
  order_.clear();
  for (Item& item : items) {
    const glm::u32vec3 offset = item.corner / step;
    item.corner -= offset * step;
    order_.push_back(uint64_t{CellTree::placeOf(offset)} << 32 | order_.size());
  }
  if (!std::ranges::is_sorted(order_)) {
    std::ranges::sort(order_);
    sorted_.clear();
    for (const uint64_t key : order_) sorted_.push_back(items[static_cast<uint32_t>(key)]);
    std::ranges::copy(sorted_, items.begin());
  }

  tree_.branches_[branch].first = tree_.nodes_.size();
  for (size_t first = 0, end = 0; first < items.size(); first = end) {
    const auto place = static_cast<uint32_t>(order_[first] >> 32);
    while (end < items.size() && order_[end] >> 32 == place) ++end;
    addChild(branch, place, items.subspan(first, end - first));
  }
  tree_.branches_[branch].end = tree_.nodes_.size();
}

void CellTreeBuilder::addChild(uint32_t parent, uint32_t place, std::span<Item> items) {
  const auto level = static_cast<uint8_t>(tree_.branches_[parent].level + 1);
  CellTree::Node node{place, tree_.branches_[parent].owner};
  size_t finer = 0;
  for (const Item& item : items) {
    if (item.level == level) {
      node.owner = item.index;
    } else {
      items[finer++] = item;
    }
  }
  if (finer > 0) {
    node.branch = tree_.branches_.size();
    tree_.branches_.push_back({.owner = node.owner, .level = level});
    corners_.push_back(corners_[parent] + glm::u32vec3(CellTree::offsetOf(place) * tree_.stepAt(level)));
    pending_.push_back(items.first(finer));
  }
  tree_.nodes_.push_back(node);
}

/// Finds each branch's bounds, and whether it is solid, from the bottom up.
void CellTreeBuilder::summarise() {
  for (size_t i = tree_.branches_.size(); i-- > 0;) {
    CellTree::Branch& branch = tree_.branches_[i];
    const Int3 size = tree_.stepAt(branch.level);
    const Int3 step = tree_.stepAt(branch.level + 1);
    branch.hasGaps = i == 0 || branch.end - branch.first < Box{Int3(0), size / step}.volume();
    branch.isSolid = !branch.hasGaps;
    branch.low = glm::u32vec3(~0U);
    for (const CellTree::Node& child : tree_.childrenOf(branch)) {
      const glm::u32vec3 low = corners_[i] + glm::u32vec3(CellTree::offsetOf(child.place) * step);
      const CellTree::Branch* inner = child.branch == CellTree::kNone ? nullptr : &tree_.branches_[child.branch];
      branch.low = glm::min(branch.low, inner != nullptr ? inner->low : low);
      branch.high = glm::max(branch.high, inner != nullptr ? inner->high : low + glm::u32vec3(step));
      branch.isSolid = branch.isSolid && (inner == nullptr || inner->isSolid);
    }
    if (branch.owner == CellTree::kNone) continue;
    branch.isSolid = true;
    branch.low = corners_[i];
    branch.high = corners_[i] + glm::u32vec3(size);
  }
  tree_.nodes_.shrink_to_fit();
  tree_.branches_.shrink_to_fit();
}

}  // namespace bdg
