#pragma once

#include "ground/sample_tile.h"

namespace bdg::plan {

/// Ticks east and north. Longitudes are unwrapped.
using Place = glm::dvec2;

/// A place and a height above the route's reference.
struct Vertex {
  Place place{};
  double height = 0;
};

// What a route costs besides its length. Both are in metres of flight.
inline constexpr double kClimbPrice = 0.25;  ///< Of each metre up or down.
inline constexpr double kTurnPrice = 3;      ///< Of each waypoint.

/// The square of the lattice in which the way between two positions is sought.
class SearchArea {
 public:
  /// A leg that is taken as straight in ticks may miss its geodesic by `stray` metres.
  SearchArea(const Position& from, const Position& to, double stray);

  [[nodiscard]] const TileKey& root() const { return root_; }
  [[nodiscard]] const std::array<Place, 2>& ends() const { return ends_; }

  /// Metres in a tick. It is true at the latitude between the ends, and good enough for costs elsewhere.
  [[nodiscard]] glm::dvec2 scaleAt(double y) const {
    return {std::max(scale_.x + taper_ * (y - middle_), scale_.x / 4), scale_.y};
  }
  [[nodiscard]] double distance(Place a, Place b) const { return glm::length((b - a) * scaleAt((a.y + b.y) / 2)); }

  /// Into how many pieces a leg must be cut, for each to be taken as straight.
  [[nodiscard]] int piecesIn(Place a, Place b) const;
  /// Appends the ends of those pieces, which lie on the geodesic.
  void cut(Place a, Place b, std::vector<Place>& ends) const;

 private:
  std::array<Place, 2> ends_;
  TileKey root_;
  double stray_, middle_, taper_;
  glm::dvec2 scale_;
};

inline Place toPlace(const Position& position) { return Place(position.lon, position.lat) * double{kDegree}; }
inline Position toPosition(Place place, double height) {
  return {std::remainder(place.x / kDegree, 360), place.y / kDegree, height};
}

/// The fewest metres in a tick, east and north, between two latitudes.
glm::dvec2 leastScaleIn(double south, double north);

}  // namespace bdg::plan
