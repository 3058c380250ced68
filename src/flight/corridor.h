#pragma once

#include "flight/indexed_route.h"
#include "volume/volume.h"

namespace bdg {

/// All that an aircraft, with its margins, sweeps along a route.
///
/// Its cells are those of each segment, united. A cell that only two segments fill between them is thus not `Inside`.
class Corridor final : public Volume {
 public:
  /// Throws unless both margins are positive, and its cells stay clear of a whole turn of the Earth.
  explicit Corridor(IndexedRoute route);

  [[nodiscard]] Box bounds() const override { return bounds_; }
  [[nodiscard]] Box extent() const override { return route_.reach() + Int3(shift_, 0, 0); }
  [[nodiscard]] std::pair<Position, Position> corners() const override;
  [[nodiscard]] Spans cover(const Window& window, Containment containment) const override;
  [[nodiscard]] std::optional<Part> partIn(const Box& box) const override;
  [[nodiscard]] bool contains(double lon, double lat, std::optional<double> height) const override;

  [[nodiscard]] const IndexedRoute& route() const { return route_; }
  /// The whole turns, in ticks, that bring the route's west end within ±180°.
  [[nodiscard]] Int shift() const { return shift_; }

  /// If it has times, those within a period at which the aircraft is in a box, at any turn of the Earth.
  [[nodiscard]] Intervals periodsIn(const Box& box, const Interval& period) const;

  void write(ByteWriter& out) const;
  static VolumeRef read(ByteReader& in);

 private:
  IndexedRoute route_;
  Int shift_ = 0;
  Box bounds_;
};

/// The volume as a corridor with times, each part of which is there only at times of its own. Null for any other.
inline const Corridor* asMoving(const Volume& volume) {
  const auto* corridor = dynamic_cast<const Corridor*>(&volume);
  return corridor && corridor->route().isTimed() ? corridor : nullptr;
}

}  // namespace bdg
