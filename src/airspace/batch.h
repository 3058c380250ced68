#pragma once

#include "airspace/zone_index.h"

namespace bdg {

/// What a zone is to become. What is left out stays as it is, but a new zone needs a volume.
struct Change {
  ZoneHandle handle = 0;  ///< `kNoZone` drops the change.
  VolumeRef volume;
  std::optional<Palette> palette;
  std::optional<Schedule> schedule;

  /// A flight is active only while it lasts.
  void clipScheduleTo(const Volume& shape);
};

/// Changes to zones. As a task it does all the slow work of making them, so that `Airspace::commit` is one short step.
///
/// Once it has been advanced, no change may be added or get another volume. One may still get another handle.
class Batch final : public Task {
 public:
  std::vector<Change> changes;
  std::vector<uint32_t> sameShapes;  ///< The places, in order, of changes whose volume the zone has already.
  std::vector<ZoneHandle> removals;  ///< None of them has a change.

  bool advance() override;
  [[nodiscard]] double progress() const override;

  /// After the commit: frees some of what it replaced, and returns whether that was all.
  bool release();

 private:
  friend class Airspace;

  std::vector<std::shared_ptr<Zone>> zones_;  ///< One for each change, in case it makes a new zone.
  std::vector<CoarseBox> extents_;
  std::optional<PackedTreeBuilder> builder_;
  ZoneIndex::Tree tree_;
  std::vector<std::shared_ptr<const void>> removed_;
};

}  // namespace bdg
