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
  count_ = 0;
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
  return candidates();
}

bool PointGroup::searchTree(const ZoneIndex::Tree& tree, int32_t turn) {
  if (turn != 0) {
    turned_ = boxes_;
    for (CoarseBox& box : turned_) box = {box.low + glm::ivec3(turn, 0, 0), box.high + glm::ivec3(turn, 0, 0)};
  }
  const auto hits = tree.boxes.searchAll(turn == 0 ? boxes_ : turned_, kMostCandidates, hits_, spare_);
  if (!hits) return false;
  if (tree.entries.size() > kFewZones) {
    for (const PackedTree::Hit& hit : *hits) prefetch(&tree.entries[hit.index]);
    for (const PackedTree::Hit& hit : *hits) {
      if (const Zone* zone = tree.entries[hit.index].zone.get()) prefetch(zone, sizeof(Zone));
    }
  }

  // Both lists are in the order of the places.
  merged_.resize(std::max(merged_.size(), count_ + hits->size()));
  const Candidate *old = candidates_.data(), *end = old + count_;
  Candidate* out = merged_.data();
  for (const auto [place, item] : *hits) {
    while (old < end && old->place <= place) *out++ = *old++;
    if (const ZoneIndex::Entry& entry = tree.entries[item]; entry.holds()) *out++ = {place, entry.zone.get()};
  }
  count_ = std::copy(old, end, out) - merged_.data();
  candidates_.swap(merged_);
  return count_ <= kMostCandidates;
}

void PointGroup::prefetchShapes() const {
  const auto forEachPrism = [&](auto&& visit) {
    for (const auto& [place, zone] : candidates()) {
      const Volume& volume = *zone->volume;
      if (typeid(volume) == typeid(Prism)) visit(static_cast<const Prism&>(volume));
    }
  };
  for (const auto& [place, zone] : candidates()) prefetch(zone->volume.get());
  forEachPrism([](const Prism& prism) {
    prefetch(&prism, sizeof(Prism));
    prefetch(prism.outline().get(), sizeof(Outline));
  });
  forEachPrism([](const Prism& prism) {
    if (prism.outline()->isSmall()) prefetch(prism.outline()->address(), 4 * sizeof(uint32_t));
  });
}

}  // namespace bdg
