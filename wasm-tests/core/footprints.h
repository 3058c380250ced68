#pragma once

// Footprints for the tests of outlines.

#include "polygon/outline_builder.h"
#include "support.h"

namespace bdg::test {

using Path = std::vector<glm::dvec2>;
using Paths = std::vector<Path>;

/// Owns what a `Footprint` points to.
struct PackedFootprint {
  explicit PackedFootprint(const std::vector<Paths>& parts) {
    for (const Paths& part : parts) {
      partSizes.push_back(part.size());
      for (const Path& path : part) {
        ringSizes.push_back(path.size());
        for (const glm::dvec2& p : path) lonLat.insert(lonLat.end(), {p.x, p.y});
      }
    }
  }

  [[nodiscard]] Footprint as(Footprint footprint) const {
    footprint.lonLat = lonLat;
    footprint.ringSizes = ringSizes;
    footprint.partSizes = partSizes;
    return footprint;
  }

  std::vector<double> lonLat;
  std::vector<uint32_t> ringSizes, partSizes;
};

inline Outline outlineFrom(const std::vector<Paths>& parts, const Footprint& how = {}) {
  return bdg::outlineOf(PackedFootprint(parts).as(how));
}

/// At any turn of the Earth.
inline bool holds(const Outline& outline, glm::dvec2 place) {
  return std::ranges::any_of(turnsOf(std::remainder(place.x, 360), place.y),
                             [&](const Point& point) { return outline.covers(point); });
}

inline std::vector<Edge> edgesOf(const Outline& outline) { return outline.edgesNear(outline.bounds()).edges; }

}  // namespace bdg::test
