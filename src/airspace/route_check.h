#pragma once

#include "airspace/airspace.h"
#include "code/cell.h"
#include "cover/track.h"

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
  RouteCheck(const Airspace& airspace, Track track, std::optional<int> level);

  /// The zones that come near enough to need checking.
  [[nodiscard]] std::vector<ZoneHandle> suspects() const;
  /// Before `advance`: leaves out a suspect, by its place in that list.
  void excuse(size_t suspect) { suspects_[suspect].volume.reset(); }

  /// Does a short piece of the work, and returns whether it is all done.
  bool advance();

  /// Once it is done, they are in the order of their entries.
  [[nodiscard]] const std::vector<Conflict>& conflicts() const { return conflicts_; }

 private:
  struct Suspect {
    ZoneHandle handle = 0;
    VolumeRef volume;
    Schedule schedule;
  };

  [[nodiscard]] Box widened(const Box& box) const { return level_ ? box.roundedOut(stepOf(*level_)) : box; }
  void check(const Suspect& suspect, uint32_t index);

  Track track_;
  std::optional<int> level_;
  std::vector<Suspect> suspects_;  ///< The last is in hand, if there are `pieces_`.
  std::vector<uint32_t> pieces_;   ///< Those near it that are left, the next last.
  std::vector<Conflict> conflicts_;
  double lastEnd_ = 0;
};

}  // namespace bdg
