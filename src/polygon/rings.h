#pragma once

#include <span>
#include <vector>

#include "base/steps.h"
#include "polygon/plane.h"

namespace bdg {

/// Of one point or more: at once, or in steps.
Rect boundsOf(std::span<const Point> points);
Steps findBounds(std::span<const Point> points, Rect& bounds);

struct Ring {
  uint32_t first = 0, last = 0;  ///< Indexes of points. The last point repeats the first.
  uint32_t part = 0;             ///< Rings that belong together share one. It never falls from ring to ring.
};

/// Closed rings in the plane, none of which has the same point twice in a row.
///
/// They are a _region_ if their edges are just the boundary of some area, and have it on their left.
struct Rings {
  std::vector<Point> points;
  std::vector<Ring> rings;
  Rect bounds;

  [[nodiscard]] bool empty() const { return rings.empty(); }
  [[nodiscard]] std::span<const Point> pointsOf(const Ring& ring) const {
    return std::span(points).subspan(ring.first, ring.last + 1 - ring.first);
  }

  /// The points of the ring that is being made.
  [[nodiscard]] std::span<Point> openRing() { return std::span(points).subspan(empty() ? 0 : rings.back().last + 1); }
  void add(const Point& point);
  /// Its last point must be its first again.
  void endRing(uint32_t part);

  /// Growing a vector of millions all at once would take longer than a step.
  [[nodiscard]] bool isFull(size_t morePoints = 0) const {
    return points.size() + morePoints + kSpare > points.capacity();
  }
  Steps reserve(size_t morePoints = 0);

  /// Adds a ring of others, moved east by `shift`.
  Steps addRing(std::span<const Point> ring, uint32_t part, Int shift = 0);
  /// Adds all the rings of others.
  Steps addPart(const Rings& others, uint32_t part);
  Steps reverse();

  /// The next ring after `first` that is of another part.
  [[nodiscard]] uint32_t endOfPart(uint32_t first) const;

 private:
  static constexpr size_t kSpare = 16;

  void append(std::span<const Point> more, Int shift);
};

}  // namespace bdg
