#pragma once

#include <span>
#include <vector>

#include "cover/plane.h"

namespace bdg {

/// Polygons as the caller gives them. Rings may be open or closed, and wound either way.
struct PolygonInput {
  std::span<const double> lonLat;       ///< Degrees: lon, lat, lon, lat, …. Longitudes are from -180 to 360.
  std::span<const uint32_t> ringSizes;  ///< Positions in each ring.
  std::span<const uint32_t> partSizes;  ///< Rings in each polygon: the outer one, then its holes.
};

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

inline constexpr size_t kMostVertices = 5'000'000;

/// Edges are straight in longitude and latitude. One of more than 180° and less than 360° goes the short way round,
/// and a ring that so circles the Earth holds the nearer pole. Throws on bad input.
Rings unrollRings(const PolygonInput& input);

}  // namespace bdg
