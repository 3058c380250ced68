#pragma once

#include "airspace/zone_index.h"
#include "base/block_list.h"
#include "base/steps.h"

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

/// Changes to zones. As a task it does all the slow work of making them, so that `Airspace::commit` is one short step:
/// it makes a new zone of each change that has a volume, and indexes those.
///
/// Once it has been advanced, nothing may be added or altered but the changes' handles.
class Batch final : public SteppedTask {
 public:
  BlockList<Change> changes;
  std::vector<uint32_t> sameShapes;  ///< The places, in order, of changes whose volume the zone has already.
  std::vector<ZoneHandle> removals;  ///< None of them has a change.

  /// One for each change, or null. They live until the commit.
  [[nodiscard]] std::vector<const Volume*> volumes() const;

  /// After the commit: frees some of what it replaced, and returns whether that was all.
  bool release();

 private:
  friend class Airspace;

  /// What a change adds, unless its zone is there already.
  struct Newcomer {
    std::shared_ptr<Zone> zone;
    uint32_t item = 0;  ///< Its place in the tree.
  };

  Steps run() override;

  std::vector<Newcomer> newcomers_;
  ZoneIndex::Tree tree_;
  std::vector<std::shared_ptr<const void>> removed_;
};

}  // namespace bdg
