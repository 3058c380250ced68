#pragma once

#include <cstdint>
#include <span>

namespace bdg {

// Shared with web/.
inline constexpr uint32_t kMostVertices = 5'000'000;
inline constexpr uint32_t kMostGrownVertices = 250'000;  ///< In a footprint with a radius.
inline constexpr double kLargestRadius = 5e6;

/// Which way every approximation and every doubt goes: larger for a keep-out zone, and smaller for a keep-in zone.
enum class Bias : uint8_t { Larger, Smaller };

/// A footprint as the user gives it. docs/shapes.md says how it is read.
struct Footprint {
  // Shared with web/.
  enum class Kind : uint8_t { Polygons, Lines, Centre };

  Kind kind = Kind::Polygons;
  std::span<const double> lonLat;       ///< Degrees: lon, lat, lon, lat, …. Longitudes are from -180 to 360.
  std::span<const uint32_t> ringSizes;  ///< The positions in each ring, or in each line. A point needs none.
  std::span<const uint32_t> partSizes;  ///< The rings in each polygon. Only polygons need them.
  double radius = 0;                    ///< Metres by which it grows. Lines and points need one.
  bool geodesic = false;                ///< Else edges are straight in longitude and latitude.
  Bias bias = Bias::Larger;

  /// It is just what its rings enclose.
  [[nodiscard]] bool isPlain() const { return kind == Kind::Polygons && radius == 0 && !geodesic; }
};

}  // namespace bdg
