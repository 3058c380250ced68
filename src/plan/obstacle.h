#pragma once

#include <deque>

#include "flight/corridor.h"
#include "plan/area.h"
#include "plan/request.h"
#include "polygon/scanline.h"
#include "volume/prism.h"

namespace bdg::plan {

/// A zone that a search heeds, at one turn of the Earth. It may be a keep-in zone.
struct Obstacle {
  VolumeRef volume;
  ZoneRef scheduled;             ///< The zone, if it has a schedule.
  const Prism* prism = nullptr;  ///< The volume, if it is of one of these kinds.
  const Corridor* corridor = nullptr;
  const TimedZone* timed = nullptr;  ///< Null unless it is `scheduled`, and its times play a part.
  Box extent;                        ///< At the search's turn.
  Int shift = 0;                     ///< From there to its own.
  mutable std::vector<Run> columns;  ///< Of a small prism at the search's level, once they have been needed.
};

/// Whether a zone is there for the whole of a period, and stands still. Without a period, every zone is.
bool isPermanent(const Volume& volume, const Schedule& schedule, const Interval& period);

/// Finds the obstacles in a box, and keeps them for as long as it lives.
class ObstacleFinder {
 public:
  explicit ObstacleFinder(const Stage& stage) : stage_(stage) {}

  /// Returns false, having found none, if there are more than `most`.
  bool find(const Box& box, size_t most, std::vector<const Obstacle*>& found);

  [[nodiscard]] size_t bytes() const { return obstacles_.size() * sizeof(Obstacle); }

 private:
  [[nodiscard]] const TimedZone* timesOf(const Zone& zone) const;

  const Stage& stage_;
  std::deque<Obstacle> obstacles_;
  std::vector<ZoneHandle> zones_;
};

/// From how many places in a square the aircraft touches something, heights aside.
enum class Contact : uint8_t { Nowhere, Somewhere, Everywhere };

/// A square of places for the aircraft, and all that its horizontal margin reaches from them.
struct SquareReach {
  /// `leastScale` is the fewest metres in a tick anywhere in the reach.
  SquareReach(const TileKey& square, double horizontalMargin, glm::dvec2 leastScale);

  /// It may err towards `Somewhere`. The aircraft's margin is taken to be wider by `more` metres.
  [[nodiscard]] Contact contactWith(const Obstacle& prism, double more) const;
  [[nodiscard]] Contact contactWithCells(const Obstacle& prism, const Int3& step) const;
  /// With the line between two places.
  [[nodiscard]] Contact contactWith(Place a, Place b, double more) const;
  [[nodiscard]] bool touches(const Box& area) const;

  /// The area within a distance of the square.
  [[nodiscard]] Box areaWithin(double metres) const;

  TileKey key;
  double margin;
  glm::dvec2 scale;
  Place centre;
  glm::dvec2 half;  ///< Metres from the centre to the sides,
  double radius;    ///< and to the corners.
};

}  // namespace bdg::plan
