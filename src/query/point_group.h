#pragma once

#include "airspace/zone_index.h"

namespace bdg {

/// Finds the zones over many places at once. Among a city's, a query mostly waits for memory: for a node, a zone, its
/// volume and its outline, each known only from the one before. A group takes each of those steps for all its places.
class PointGroup {
 public:
  static constexpr size_t kSize = 128;

  struct Candidate {
    uint32_t place;
    const Zone* zone;
  };

  /// For some `kSize` places, each `dimensions` numbers long, what `ZoneIndex::forEachOver` finds, place by place.
  /// Nothing if that is more than a short step's work, or if a place is not on the Earth.
  std::optional<std::span<const Candidate>> search(const ZoneIndex& index, std::span<const double> coordinates,
                                                   size_t dimensions);

 private:
  bool searchTree(const ZoneIndex::Tree& tree, int32_t turn);
  [[nodiscard]] std::span<const Candidate> candidates() const { return std::span(candidates_).first(count_); }
  void prefetchShapes() const;

  std::vector<CoarseBox> boxes_, turned_;
  std::vector<PackedTree::Hit> hits_, spare_;
  std::vector<Candidate> candidates_, merged_;  ///< They never shrink.
  size_t count_ = 0;
};

}  // namespace bdg
