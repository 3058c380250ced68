#include "airspace/zone_index.h"

#include "code/turns.h"

namespace bdg {
namespace {

/// Building the tree costs about this many tests of a waiting zone, for each zone.
constexpr size_t kRebuildCost = 8;

}  // namespace

void ZoneIndex::noteLapses(size_t count) {
  lapsed_ += count;
  if (2 * lapsed_ < entries_.size()) return;
  ZoneIndex fresh;
  fresh.entries_ = std::move(entries_);
  std::erase_if(fresh.entries_, [](const Entry& entry) { return !entry.holds(); });
  *this = std::move(fresh);
  entries_.shrink_to_fit();
}

void ZoneIndex::beforeSearch() {
  waitingSearched_ += entries_.size() - inTree_;
  if (waitingSearched_ > kRebuildCost * entries_.size()) rebuild();
}

void ZoneIndex::rebuild() {
  ZoneIndex fresh;
  std::vector<Box> extents;
  for (const Entry& entry : entries_) {
    if (!entry.holds()) continue;
    fresh.entries_.push_back(entry);
    extents.push_back(entry.zone->volume->extent());
  }
  fresh.inTree_ = extents.size();
  fresh.tree_ = BoxTree(extents);

  const std::span<const BoxTree::Node> nodes = fresh.tree_.nodes();
  std::vector<Box>& drawn = fresh.drawnBounds_;
  drawn.resize(nodes.size());
  for (size_t i = nodes.size(); i-- > 0;) {
    const bool isLeaf = nodes[i].end == i + 1;
    drawn[i] = isLeaf ? fresh.entries_[nodes[i].item].zone->volume->bounds() : drawn[i + 1] | drawn[nodes[i + 1].end];
  }
  fresh.boxes_.resize(nodes.size());
  *this = std::move(fresh);
}

const OrientedBox& ZoneIndex::orientedBoxOf(uint32_t node) {
  if (!boxes_[node]) boxes_[node] = std::make_unique<OrientedBox>(toOrientedBox(drawnBounds_[node]));
  return *boxes_[node];
}

void ZoneIndex::forEachOverlapping(const Box& box, const Visitor& found) {
  beforeSearch();
  tree_.search([&](uint32_t node) { return overlapsAtAnyTurn(tree_.nodes()[node].bounds, box); },
               [&](uint32_t item) {
                 if (entries_[item].holds()) found(entries_[item].zone);
               });
  for (const Entry& entry : std::span(entries_).subspan(inTree_)) {
    if (entry.holds() && overlapsAtAnyTurn(entry.zone->volume->extent(), box)) found(entry.zone);
  }
}

void ZoneIndex::forEachIn(const Frustum& frustum, const Visitor& found) {
  beforeSearch();
  const std::span<const BoxTree::Node> nodes = tree_.nodes();
  uint32_t whollyVisibleUntil = 0;
  const auto enter = [&](uint32_t node) {
    if (node < whollyVisibleUntil) return true;
    const bool isLeaf = nodes[node].end == node + 1;
    const Visibility visibility = frustum.test(isLeaf ? entries_[nodes[node].item].zone->bounds : orientedBoxOf(node));
    if (visibility == Visibility::Wholly) whollyVisibleUntil = nodes[node].end;
    return visibility != Visibility::Hidden;
  };
  tree_.search(enter, [&](uint32_t item) {
    if (entries_[item].holds()) found(entries_[item].zone);
  });
  for (const Entry& entry : std::span(entries_).subspan(inTree_)) {
    if (entry.holds() && frustum.test(entry.zone->bounds) != Visibility::Hidden) found(entry.zone);
  }
}

}  // namespace bdg
