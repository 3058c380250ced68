#pragma once

#include <span>
#include <vector>

#include "polygon/footprint.h"
#include "polygon/plane.h"

namespace bdg {

struct Ring {
  uint32_t first = 0, last = 0;  ///< Indexes of points. The last point repeats the first.
  uint32_t part = 0;
  bool isHole = false;
};

/// Closed rings, unrolled onto a stretch of the plane that is at most 360° wide and starts within ±180°.
/// A point is inside if, in some part, an outer ring winds round it and no hole does.
struct Rings {
  std::vector<Point> points;
  std::vector<Ring> rings;
  Rect bounds;  ///< Of the outer rings.
};

/// Makes rings of polygons as the caller gives them, open or closed and wound either way, a few positions at a time.
///
/// Edges are straight in longitude and latitude. One of more than 180° and less than 360° goes the short way round,
/// and a ring that so circles the Earth holds the nearer pole. Throws on bad input.
class RingsBuilder {
 public:
  /// The positions in each ring, and the rings in each polygon: the outer one, then its holes.
  RingsBuilder(std::span<const uint32_t> ringSizes, std::span<const uint32_t> partSizes);

  /// The next positions, in degrees: lon, lat, lon, lat, …. Longitudes are from -180 to 360.
  void add(std::span<const double> lonLat);

  /// Once all have been added.
  [[nodiscard]] Rings finish();

 private:
  /// A ring without repeated points, along which x never jumps.
  struct Loop {
    uint32_t size = 0, part = 0;
    bool isHole = false;
    std::vector<Point> points;
    Rect bounds;

    void append(const Point& point);
    void close();
    [[nodiscard]] bool hasArea() const;
  };

  void extend(Loop& loop, const Point& next);
  void dropFlatLoops();
  [[nodiscard]] Rect narrowestBounds() const;

  std::vector<Loop> loops_;
  size_t closed_ = 0, added_ = 0;  ///< Loops that are complete, and positions of the next.
  Point given_{};                  ///< The last position, before it was unrolled.
};

}  // namespace bdg
