#pragma once

#include "base/intervals.h"
#include "code/lattice.h"
#include "flight/route.h"

namespace bdg {

/// The aircraft on its way from one fix to the next.
struct Segment {
  Fix from, to;
  Margins margins;
  bool isTimed = false;
  Reference reference = Reference::Ellipsoid;

  /// How far the aircraft reaches under and over the line.
  [[nodiscard]] double below() const { return margins.vertical + from.dip; }
  [[nodiscard]] double above() const { return margins.vertical + from.bulge; }

  /// With its heights above its reference. Only for an aircraft that has no width is that exact.
  [[nodiscard]] Segment aboveReference() const;

  /// On the geodesic, at a share of the way. Its longitude is within ±180°.
  [[nodiscard]] Fix at(double share) const;

  /// The heights and the times that the aircraft fills over some shares of the way.
  [[nodiscard]] Interval heights(const Interval& shares = kThroughout) const;
  [[nodiscard]] Interval period(const Interval& shares = kThroughout) const;

  /// The shares of the way at which the aircraft touches some heights, or some times.
  [[nodiscard]] Interval whileAt(const Interval& range) const;
  [[nodiscard]] Intervals during(const Intervals& periods) const;

  /// The least and the most metres in a degree, east and north, anywhere within the horizontal margin.
  [[nodiscard]] std::pair<glm::dvec2, glm::dvec2> scales() const;

  /// Holds all that the aircraft touches. Near a pole it is a whole turn wide.
  [[nodiscard]] Box reach() const;
};

}  // namespace bdg
