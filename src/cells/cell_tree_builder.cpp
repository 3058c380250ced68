#include "cells/cell_tree_builder.h"

#include <numeric>
#include <utility>

#include "base/error.h"
#include "base/sort.h"
#include "code/text_code.h"

namespace bdg {
namespace {

constexpr Int3 kWorldCorner(-kHalfTurn, -kPolarCap, -kHeightLimit);
constexpr Int kColumns = 2 * kColumnsPerSide;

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

template <class T>
Steps moveAll(BlockList<T>& from, std::vector<T>& to) {
  to.reserve(from.size());
  for (uint32_t i = 0; i < from.size(); ++i) {
    to.push_back(from[i]);
    co_yield 2;
  }
  from = {};
}

}  // namespace

void CellTreeBuilder::add(std::span<const Cell> pieces, uint32_t fineness) {
  if (added_.size() + pieces.size() > kMostListedCells) {
    fail("too-large", Unsaid{"what", "cells"}, "That makes more than ", Named{"limit", kMostListedCells},
         " cells, which is the limit.");
  }
  for (const Cell& cell : pieces) {
    if (added_.empty()) tree_.hasHeight_ = cell.hasHeight;
    if (cell.hasHeight != tree_.hasHeight_) {
      fail("invalid-code", Unsaid{"problem", "mixed-dimensions"}, "\"", Named{"value", toCode(cell)}, "\" is a ",
           cell.hasHeight ? "3D" : "2D", " code, and those before it are not. 2D and 3D codes cannot be mixed.");
    }
    Int3 corner = cell.wrapped().box().low - kWorldCorner;
    if (!cell.hasHeight) corner.z = 0;
    added_.push({corner, tree_.size_, static_cast<uint32_t>(cell.level), fineness});
    toPlace_ += cell.level;
  }
  if (pieces.size() > 1) {
    tree_.pieces_.resize(tree_.size_, 1);
    tree_.pieces_.push_back(pieces.size());
  }
  ++tree_.size_;
}

Steps CellTreeBuilder::run() {
  if (added_.empty()) fail("invalid-code", "The list of codes is empty.");
  co_yield moveAll(added_, items_);
  co_yield placeRoot();
  for (uint32_t branch = 0; branch < branches_.size(); ++branch) {
    co_yield split(branch);
    report(0.9 * static_cast<double>(placed_) / static_cast<double>(toPlace_));
  }
  items_ = unsorted_ = std::vector<Item>();
  co_yield moveAll(nodes_, tree_.nodes_);
  co_yield moveAll(branches_, tree_.branches_);
  co_yield summarise();
  finished_ = std::make_shared<CellTree>(std::move(tree_));
}

Steps CellTreeBuilder::placeRoot() {
  uint64_t occupied = 0;
  for (const Item& item : items_) {
    occupied |= uint64_t{1} << item.corner.x / static_cast<uint32_t>(stepOf(1).x);
    co_yield 1;
  }
  const Int west = columnAfterWidestGap(occupied) * stepOf(1).x;
  for (Item& item : items_) {
    item.corner.x = item.corner.x - west + (item.corner.x < west ? kFullTurn : 0);
    co_yield 1;
  }
  tree_.corner_ = kWorldCorner + Int3(west, 0, 0);
  branches_.push({.end = static_cast<uint32_t>(items_.size())});
}

Steps CellTreeBuilder::split(uint32_t branch) {
  CellTree::Branch& own = branches_[branch];
  std::span<Item> items = std::span(items_).subspan(own.first, own.end - own.first);
  glm::u32vec3& corner = own.low;
  uint8_t& level = own.level;
  const auto offsetOf = [&](const Item& item, const glm::u32vec3& step) { return (item.corner - corner) / step; };
  for (bool isChain = false;; isChain = true, ++level) {
    const glm::u32vec3 step(tree_.stepAt(level + 1));
    const glm::u32vec3 size =
        level == 0 ? glm::u32vec3(Int{-2} * kWorldCorner) / step : glm::u32vec3(tree_.stepAt(level)) / step;
    bool isSorted = true;
    for (uint32_t last = 0; Item& item : items) {
      const glm::u32vec3 offset = offsetOf(item, step);
      item.key =
          2 * ((offset.y * size.x + offset.x) * size.z + offset.z) + static_cast<uint32_t>(item.level > level + 1);
      isSorted = std::exchange(last, item.key) <= item.key && isSorted;
      co_yield 2;
    }
    placed_ += items.size();
    if (!isSorted) co_yield sortByKey(items, 2 * size.x * size.y * size.z);
    if (level > 0 && items.front().key == items.back().key && items.front().key % 2 == 1) {
      corner += offsetOf(items.front(), step) * step;
      continue;
    }

    own.first = nodes_.size();
    while (!items.empty()) {
      const glm::u32vec3 offset = offsetOf(items.front(), step);
      const size_t count = std::ranges::upper_bound(items, items.front().key | 1, {}, &Item::key) - items.begin();
      addChild(branch, offset, corner + offset * step, items.first(count));
      items = items.subspan(count);
      co_yield 15;
    }
    own.end = nodes_.size();
    own.hasGaps = level == 0 || isChain || own.end - own.first < size.x * size.y * size.z;
    co_return;
  }
}

/// Items with the same key stay in the order of the list.
Steps CellTreeBuilder::sortByKey(std::span<Item> items, size_t keys) {
  if (items.size() < std::min<size_t>(keys / 32, 1024)) {
    sortBy(items, [](const Item& item) { return uint64_t{item.key} << 32 | item.index; });
    co_yield 10.0 * static_cast<double>(items.size());
    co_return;
  }
  std::vector<uint32_t> starts(keys);
  unsorted_.clear();
  unsorted_.reserve(items.size());
  for (const Item& item : items) {
    unsorted_.push_back(item);
    ++starts[item.key];
    co_yield 1;
  }
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
  for (const Item& item : unsorted_) {
    items[starts[item.key]++] = item;
    co_yield 4;
  }
}

void CellTreeBuilder::addChild(uint32_t parent, const Int3& offset, const glm::u32vec3& corner, std::span<Item> items) {
  const auto finer = std::ranges::lower_bound(items, items.front().key | 1, {}, &Item::key);
  CellTree::Node node{CellTree::placeOf(offset), branches_[parent].owner};
  for (uint32_t fineness = 0; const Item& same : std::span(items.begin(), finer)) {
    if (same.fineness >= fineness)
      std::tie(node.owner, fineness) = std::pair(uint32_t{same.index}, uint32_t{same.fineness});
  }
  if (finer != items.end()) {
    const auto first = static_cast<uint32_t>(&*finer - items_.data());
    node.branch = branches_.push({.first = first,
                                  .end = first + static_cast<uint32_t>(items.end() - finer),
                                  .owner = node.owner,
                                  .low = corner,
                                  .level = static_cast<uint8_t>(branches_[parent].level + 1)});
  }
  nodes_.push(node);
}

/// Finds each branch's bounds, and whether it is solid, from the bottom up.
Steps CellTreeBuilder::summarise() {
  for (size_t i = tree_.branches_.size(); i-- > 0;) {
    CellTree::Branch& branch = tree_.branches_[i];
    const Int3 step = tree_.stepAt(branch.level + 1);
    const glm::u32vec3 corner = std::exchange(branch.low, glm::u32vec3(~0U));
    branch.isSolid = !branch.hasGaps;
    for (const CellTree::Node& child : tree_.childrenOf(branch)) {
      const glm::u32vec3 low = corner + glm::u32vec3(CellTree::offsetOf(child.place) * step);
      const CellTree::Branch* inner = child.owner == kNoIndex ? &tree_.branches_[child.branch] : nullptr;
      branch.low = glm::min(branch.low, inner != nullptr ? inner->low : low);
      branch.high = glm::max(branch.high, inner != nullptr ? inner->high : low + glm::u32vec3(step));
      branch.isSolid = branch.isSolid && (inner == nullptr || inner->isSolid);
      co_yield 4;
    }
  }
}

}  // namespace bdg
