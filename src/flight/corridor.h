#pragma once

#include "flight/indexed_route.h"
#include "volume/volume.h"

namespace bdg {

/// All that an aircraft, with its margins, sweeps along a track.
///
/// Its cells are those of each piece, united. A cell that only two pieces fill between them is thus not `Inside`.
class Corridor final : public Volume {
 public:
  /// Throws unless both margins are positive, and its cells stay clear of a whole turn of the Earth.
  explicit Corridor(IndexedRoute track);

  [[nodiscard]] Box bounds() const override { return bounds_; }
  [[nodiscard]] Box extent() const override { return route_.reach() + Int3(shift_, 0, 0); }
  [[nodiscard]] std::pair<Position, Position> corners() const override;
  [[nodiscard]] Spans cover(const Window& window, Containment containment) const override;
  [[nodiscard]] std::optional<Part> partIn(const Box& box) const override;
  [[nodiscard]] bool contains(double lon, double lat, std::optional<double> height) const override;
  [[nodiscard]] Intervals contacts(const Sweep& sweep, std::optional<int> level) const override;
  [[nodiscard]] bool moves() const override { return route_.course().isTimed; }
  [[nodiscard]] Intervals periodsIn(const Box& box, const Interval& period) const override;

  void write(ByteWriter& out) const override;
  static VolumeRef read(ByteReader& in);

 private:
  IndexedRoute route_;
  Int shift_ = 0;  ///< The whole turns, in ticks, that bring its west end within ±180°.
  Box bounds_;
};

}  // namespace bdg
