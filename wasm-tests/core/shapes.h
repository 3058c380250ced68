#pragma once

// Volumes for the tests to work on.

#include <set>
#include <tuple>

#include "ground/fetch.h"
#include "polygon/outline_builder.h"
#include "query/counter.h"
#include "support.h"
#include "tasks/volume_message.h"
#include "volume/ground_needs.h"
#include "volume/prism.h"

namespace bdg::test {

using Loop = std::vector<glm::dvec2>;
using Polygon = std::vector<Loop>;
using CellSet = std::set<std::tuple<Int, Int, Int>>;

inline std::shared_ptr<const Outline> outlineOf(const std::vector<Polygon>& parts) {
  std::vector<double> lonLat;
  std::vector<uint32_t> ringSizes;
  std::vector<uint32_t> partSizes;
  for (const Polygon& part : parts) {
    partSizes.push_back(part.size());
    for (const Loop& ring : part) {
      ringSizes.push_back(ring.size());
      for (const glm::dvec2& p : ring) lonLat.insert(lonLat.end(), {std::remainder(p.x, 360), p.y});
    }
  }
  return std::make_shared<Outline>(bdg::outlineOf({.lonLat = lonLat, .ringSizes = ringSizes, .partSizes = partSizes}));
}

inline Outline circleAround(double lon, double lat, double radius) {
  return bdg::outlineOf({.kind = Footprint::Kind::Centre, .lonLat = std::array{lon, lat}, .radius = radius});
}

inline VolumeRef prismOf(const std::vector<Polygon>& parts, double bottom, double top) {
  return std::make_shared<Prism>(outlineOf(parts), Limits({bottom, top}), 20'000);
}

inline Loop rectangle(double west, double south, double east, double north) {
  return {{west, south}, {east, south}, {east, north}, {west, north}};
}

/// A ring that does not cross itself, between `inner` and `outer` degrees from a centre, in either winding.
inline Loop star(Random& random, glm::dvec2 centre, double inner, double outer, Int vertices) {
  Loop ring;
  const double turn = random.among({360.0, -360.0});
  for (Int i = 0; i < vertices; ++i) {
    const double angle = turn * (static_cast<double>(i) + random.real(0, 0.9)) / static_cast<double>(vertices);
    ring.push_back(centre + unitCircle(angle) * random.real(inner, outer));
  }
  return ring;
}

/// In each quadrant, and on the equator, the prime meridian and 180°.
inline glm::dvec2 anyPlace(Random& random) {
  return {random.among({117.1, -58.4, 0.0, 180.0}), random.among({39.1, -34.6, 0.0, 67.0})};
}

inline Polygon starWithHole(Random& random, glm::dvec2 centre, double radius) {
  Polygon polygon{star(random, centre, 0.5 * radius, radius, random.integer(7, 40))};
  if (random.chance(0.5)) polygon.push_back(star(random, centre, 0.1 * radius, 0.3 * radius, random.integer(4, 9)));
  return polygon;
}

inline double hills(double lon, double lat) { return 40 * std::sin(lon * 1800) * std::cos(lat * 1400); }

/// Ground that has to be sampled, above the ellipsoid.
inline SurfacesRef sampledGround() { return std::make_shared<Surfaces>(0, GroundModel()); }

/// Answers for the tiles that are wanted.
inline void fetchWanted(const SurfacesRef& surfaces, const std::function<double(double lon, double lat)>& model) {
  Fetch fetch(surfaces);
  while (const std::optional<std::span<const double>> points = fetch.plan(4096)) {
    std::vector<double> heights;
    for (size_t i = 0; i < points->size(); i += 2) heights.push_back(model((*points)[i], (*points)[i + 1]));
    fetch.supply(heights, {});
  }
}

/// From the ground to `height` above it.
inline VolumeRef overHills(const std::vector<Polygon>& parts, double height) {
  const SurfacesRef surfaces = sampledGround();
  const Limits limits(surfaces, {0, Reference::Ground}, {height, Reference::Ground});
  const VolumeRef volume = std::make_shared<Prism>(outlineOf(parts), limits, 20'000);
  for (GroundPrefetch prefetch({volume.get()}); !prefetch.advance();) fetchWanted(surfaces, hills);
  return frozen(volume);
}

/// About `radius` degrees in size, flat or over hills, and often through the ellipsoid.
inline VolumeRef anyVolume(Random& random, glm::dvec2 centre, double radius) {
  std::vector<Polygon> parts{starWithHole(random, centre, radius)};
  if (random.chance(0.3)) parts.push_back({star(random, centre + 1.2 * radius, 0.1 * radius, 0.4 * radius, 5)});
  if (random.chance(0.3)) return overHills(parts, random.real(20, 120));
  const double bottom = random.real(-60, 100);
  return prismOf(parts, bottom, bottom + random.real(5, 300));
}

inline Int countOf(const VolumeRef& volume, int level, Containment containment = Containment::Overlap) {
  Counter counter(volume, level, containment);
  counter.finish();
  return counter.count();
}

inline void forEachCell(const Box& cells, auto&& visit) {
  for (Int y = cells.low.y; y < cells.high.y; ++y) {
    for (Int x = cells.low.x; x < cells.high.x; ++x) {
      for (Int z = cells.low.z; z < cells.high.z; ++z) visit(Int3(x, y, z));
    }
  }
}

inline CellSet cellsOf(const Volume& volume, const Window& window, Containment containment = Containment::Overlap) {
  CellSet cells;
  for (const Span& span : volume.cover(window, containment)) {
    forEachCell(span.cells(), [&](const Int3& cell) { cells.emplace(cell.x, cell.y, cell.z); });
  }
  return cells;
}

}  // namespace bdg::test
