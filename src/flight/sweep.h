#pragma once

#include "code/turns.h"
#include "flight/approach.h"
#include "flight/segment.h"
#include "polygon/plane.h"
#include "volume/limits.h"

namespace bdg {

/// Metres. It is more than rounding can take away.
inline constexpr double kVerticalSlack = 1e-6;

/// Finds when the aircraft touches things on one segment of its route. Answers are in shares of the segment.
///
/// It intersects in the plane that touches the Earth at the segment's start. Projecting onto that plane never lengthens
/// a distance, so no contact is missed, and it is as good at a pole as anywhere. Whatever is a millimetre off touches.
class Sweep {
 public:
  Sweep(const Segment& segment, const Box& reach);

  [[nodiscard]] const Segment& segment() const { return segment_; }
  [[nodiscard]] const Box& reach() const { return reach_; }

  /// Whether the aircraft has no width, and its heights and both limits are measured from one surface. They can then be
  /// compared exactly, whatever that surface does.
  [[nodiscard]] bool follows(const Limits& limits) const {
    return segment_.margins.horizontal == 0 && limits.lower().reference == segment_.reference &&
           (limits.upper().height == kUnlimited || limits.upper().reference == segment_.reference);
  }

  /// Adds the times over an edge that is straight in longitude and latitude. `window` is the reach, at the edge's turn.
  void addOver(const Point& from, const Point& to, const Rect& window, Intervals& found) const;

  /// Over a box's footprint. Here and below, a box may be at any turn of the Earth.
  [[nodiscard]] Interval over(const Box& box) const;
  [[nodiscard]] Interval between(double bottom, double top) const;
  [[nodiscard]] Interval through(const Box& box) const;

  /// Touching another aircraft: at the same time if both have times, and else wherever it ever is.
  [[nodiscard]] Interval meeting(const Segment& other) const;

 private:
  [[nodiscard]] glm::dvec2 project(double lon, double lat) const;
  [[nodiscard]] Move moveBetween(const Position& from, const Position& to) const;

  Segment segment_;
  Box reach_;
  Vec3 origin_;
  glm::dmat3 axes_;
  Move move_;
};

}  // namespace bdg
