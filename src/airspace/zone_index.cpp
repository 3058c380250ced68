#include "airspace/zone_index.h"

#include "code/turns.h"

namespace bdg {
namespace {

/// A tree is merged with the newer ones unless it is this many times their size.
constexpr size_t kGrowth = 4;

/// Packing this many entries takes a few milliseconds.
constexpr size_t kLargestMerge = 32'768;

const auto& orientedBoxesOf(const ZoneIndex::Tree& tree, const PackedTree::Node& node, uint32_t index) {
  tree.orientedBoxes.resize(tree.boxes.nodeCount());
  auto& boxes = tree.orientedBoxes[index];
  if (boxes) return *boxes;
  boxes = std::make_unique<std::array<OrientedBox, PackedTree::kFanOut>>();
  node.where([&](Box box, uint32_t lane) {
    box.high.z = std::max(std::min(box.high.z, tree.top), box.low.z);
    (*boxes)[lane] = toOrientedBox(box);
    return true;
  });
  return *boxes;
}

}  // namespace

void ZoneIndex::add(Tree tree) {
  entries_ += tree.entries.size();
  if (!tree.entries.empty()) trees_.push_back(std::move(tree));
}

bool ZoneIndex::tidy() try {
  if (unswept_ == 0 && 2 * lapsed_ > entries_) unswept_ = trees_.size();
  if (unswept_ > 0) {
    const std::vector<Entry>& entries = trees_[--unswept_].entries;
    if (2 * std::ranges::count_if(entries, &Entry::holds) <= std::ssize(entries)) merge(unswept_, unswept_ + 1);
    return false;
  }
  size_t first = trees_.size();
  for (size_t size = 0; first > 0; size += trees_[--first].entries.size()) {
    const size_t older = trees_[first - 1].entries.size();
    if (size > 0 && (older > kGrowth * size || size + older > kLargestMerge)) break;
  }
  if (first + 1 < trees_.size()) merge(first, trees_.size());
  return true;
} catch (const std::bad_alloc&) {
  unswept_ = 0;
  return true;
}

void ZoneIndex::merge(size_t first, size_t end) {
  Tree merged;
  std::vector<CoarseBox> boxes;
  std::vector<Entry*> live;
  size_t before = 0;
  for (Tree& tree : std::span(trees_).subspan(first, end - first)) {
    before += tree.entries.size();
    merged.top = std::max(merged.top, tree.top);
    for (uint32_t item = 0; item < tree.entries.size(); ++item) {
      if (!tree.entries[item].holds()) continue;
      boxes.push_back(tree.boxes.boxOf(item));
      live.push_back(&tree.entries[item]);
    }
  }
  PackedTreeBuilder builder(std::move(boxes));
  builder.finish();
  merged.boxes = builder.take();
  merged.entries.reserve(live.size());
  for (uint32_t item = 0; item < live.size(); ++item) merged.entries.push_back(std::move(*live[builder.order(item)]));

  entries_ -= before - live.size();
  lapsed_ -= before - live.size();
  if (!live.empty()) trees_[first++] = std::move(merged);
  trees_.erase(trees_.begin() + first, trees_.begin() + end);
}

void ZoneIndex::forEachOverlapping(const Box& box, const Visitor& found) const {
  for (const Tree& tree : trees_) {
    if (tree.boxes.bounds().empty()) continue;
    forEachTurn(box, tree.boxes.bounds().ticks(), [&](const Box& moved) {
      const CoarseBox coarse = CoarseBox::around(moved);
      const auto choose = [&](const PackedTree::Node& node, uint32_t) { return node.overlapping<3>(coarse); };
      tree.search(choose, [&](const ZoneRef& zone) {
        const Box extent = zone->volume->extent();
        if (extent.overlaps(moved) && moved.high.x - kFullTurn <= extent.low.x) found(zone);
      });
    });
  }
}

void ZoneIndex::forEachIn(const Frustum& frustum, const Visitor& found) const {
  for (const Tree& tree : trees_) {
    const auto choose = [&](const PackedTree::Node& node, uint32_t index) {
      const auto& boxes = orientedBoxesOf(tree, node, index);
      return node.where([&](const Box&, uint32_t lane) { return frustum.test(boxes[lane]) != Visibility::Hidden; });
    };
    tree.search(choose, found);
  }
}

}  // namespace bdg
