// Compiled for speed.
#include "query/point_group.h"

#include "base/prefetch.h"
#include "volume/prism.h"

namespace bdg {
namespace {

constexpr size_t kMostCandidates = 2048;

/// Fewer zones than this stay in the cache.
constexpr size_t kFewZones = 512;

}  // namespace

std::optional<std::span<const PointGroup::Candidate>> PointGroup::search(const ZoneIndex& index,
                                                                         std::span<const double> coordinates,
                                                                         size_t dimensions) {
  boxes_.resize(coordinates.size() / dimensions);
  for (const double* place = coordinates.data(); CoarseBox& box : boxes_) {
    if (!(std::abs(place[0]) <= 180 && std::abs(place[1]) <= 90)) return std::nullopt;
    box = ZoneIndex::boxAround(place[0], place[1]);
    place += dimensions;
  }
  candidates_.clear();
  size_t zones = 0;
  for (const ZoneIndex::Tree& tree : index.trees()) {
    constexpr int32_t kTurn = ZoneIndex::kTurn;
    const CoarseBox& bounds = tree.boxes.bounds();
    if (!searchTree(tree, 0) || (bounds.high.x >= kTurn / 2 - 2 && !searchTree(tree, kTurn)) ||
        (bounds.low.x <= 2 - kTurn / 2 && !searchTree(tree, -kTurn))) {
      return std::nullopt;
    }
    zones += tree.entries.size();
  }
  if (zones > kFewZones) prefetchShapes();
  return candidates_;
}

bool PointGroup::searchTree(const ZoneIndex::Tree& tree, int32_t turn) {
  if (turn != 0) {
    turned_ = boxes_;
    for (CoarseBox& box : turned_) box = {box.low + glm::ivec3(turn, 0, 0), box.high + glm::ivec3(turn, 0, 0)};
  }
  if (!tree.boxes.searchAll(turn == 0 ? boxes_ : turned_, kMostCandidates, hits_, spare_)) return false;
  for (const PackedTree::Hit& hit : hits_) prefetch(&tree.entries[hit.index]);
  for (const PackedTree::Hit& hit : hits_) {
    if (const Zone* zone = tree.entries[hit.index].zone.get()) prefetch(zone, sizeof(Zone));
  }
  std::erase_if(hits_, [&](const PackedTree::Hit& hit) { return !tree.entries[hit.index].holds(); });

  // Both lists are in the order of the places, and are merged from their ends.
  size_t old = candidates_.size();
  candidates_.resize(old + hits_.size());
  for (size_t fresh = hits_.size(); fresh > 0; --fresh) {
    const PackedTree::Hit& hit = hits_[fresh - 1];
    for (; old > 0 && candidates_[old - 1].place > hit.box; --old) candidates_[old + fresh - 1] = candidates_[old - 1];
    candidates_[old + fresh - 1] = {hit.box, tree.entries[hit.index].zone.get()};
  }
  return candidates_.size() <= kMostCandidates;
}

void PointGroup::prefetchShapes() const {
  const auto forEachPrism = [&](auto&& visit) {
    for (const auto& [place, zone] : candidates_) {
      const Volume& volume = *zone->volume;
      if (typeid(volume) == typeid(Prism)) visit(static_cast<const Prism&>(volume));
    }
  };
  for (const auto& [place, zone] : candidates_) prefetch(zone->volume.get());
  forEachPrism([](const Prism& prism) {
    prefetch(&prism, sizeof(Prism));
    prefetch(prism.outline().get(), sizeof(Outline));
  });
  forEachPrism([](const Prism& prism) {
    if (prism.outline()->isSmall()) prefetch(prism.outline()->address(), 4 * sizeof(uint32_t));
  });
}

}  // namespace bdg
