#pragma once

#include "flight/approach.h"
#include "flight/indexed_route.h"
#include "polygon/plane.h"

namespace bdg {

/// Finds when the aircraft touches things on one piece of its track. Answers are in shares of the piece.
///
/// It intersects in the plane that touches the Earth at the piece's start. Projecting onto that plane never lengthens
/// a distance, so no contact is missed, and it is as good at a pole as anywhere. Whatever is a millimetre off touches.
class Sweep {
 public:
  Sweep(const Segment& segment, const Box& reach);

  [[nodiscard]] const Segment& segment() const { return segment_; }
  [[nodiscard]] const Box& reach() const { return reach_; }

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
