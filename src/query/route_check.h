#pragma once

#include "airspace/airspace.h"
#include "code/cell.h"
#include "flight/indexed_route.h"

namespace bdg {

/// An unbroken stretch of a track on which the aircraft touches a zone.
struct Conflict {
  ZoneHandle zone = 0;
  double start = 0;  ///< In pieces from the track's start. Unlike distance and time, it always grows.
  Fix entry, exit;
  std::optional<Cell> cell;  ///< By level: the first that both hold. There is none where the zone has no cells.
};

/// Checks a track against the zones as they are when it starts, a little at a time.
class RouteCheck {
 public:
  RouteCheck(const Airspace& airspace, IndexedRoute track, std::optional<int> level);

  /// The zones that come near enough to need checking.
  [[nodiscard]] std::vector<ZoneHandle> candidates() const;
  /// Before `advance`: leaves out a suspect, by its place in that list.
  void exclude(size_t candidate) { candidates_[candidate].volume.reset(); }

  /// Does a short piece of the work, and returns whether it is all done.
  bool advance();

  /// Once it is done, they are in the order of their entries.
  [[nodiscard]] const std::vector<Conflict>& conflicts() const { return conflicts_; }

 private:
  struct Candidate {
    ZoneHandle handle = 0;
    VolumeRef volume;
    Schedule schedule;
  };

  [[nodiscard]] Box widened(const Box& box) const { return level_ ? box.roundedOut(stepOf(*level_)) : box; }
  void check(const Candidate& candidate, uint32_t index);

  IndexedRoute route_;
  std::optional<int> level_;
  std::vector<Candidate> candidates_;  ///< The last is in hand, if there are `segments_`.
  std::vector<uint32_t> segments_;     ///< Those near it that are left, the next last.
  std::vector<Conflict> conflicts_;
  double lastEnd_ = 0;
};

}  // namespace bdg
