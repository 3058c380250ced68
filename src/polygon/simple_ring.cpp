// Compiled for speed.
#include "polygon/simple_ring.h"

namespace bdg {
namespace {

/// Up to this many edges, to try every pair is faster than a sweep.
constexpr size_t kMostEdgesToPair = 128;

/// If the ring goes once round a point and never turns back.
int orientationAbout(std::span<const Point> ring, const Point& centre) {
  const int side = sideOf(ring[0], ring[1], centre);
  int crossings = 0;
  for (size_t i = 1; i < ring.size(); ++i) {
    if (sideOf(ring[i - 1], ring[i], centre) != side) return 0;
    crossings += static_cast<int>((ring[i - 1].y <= centre.y) != (ring[i].y <= centre.y));
  }
  return crossings == 2 ? side : 0;
}

bool touchesItself(std::span<const Point> ring) {
  const size_t edges = ring.size() - 1;
  const auto reaches = [&](size_t edge, size_t line) {
    return sideOf(ring[line], ring[line + 1], ring[edge]) * sideOf(ring[line], ring[line + 1], ring[edge + 1]) <= 0;
  };
  for (size_t i = 2; i < edges; ++i) {
    const Rect bounds = Rect::around(ring[i], ring[i + 1]);
    for (size_t j = i + 1 == edges ? 1 : 0; j + 1 < i; ++j) {
      if (bounds.touches(Rect::around(ring[j], ring[j + 1])) && reaches(i, j) && reaches(j, i)) return true;
    }
  }
  return false;
}

/// Closed and anticlockwise, for which it may need one more point. Returns how many it has, or 0 unless it is simple.
size_t readRing(std::span<const double> lonLat, Point* ring, Rect& bounds) {
  size_t size = 0;
  for (size_t i = 0; i < lonLat.size(); i += 2) {
    if (!(std::abs(lonLat[i]) <= 180 && std::abs(lonLat[i + 1]) <= 90)) return 0;
    ring[size] = {toUnits(lonLat[i]), toUnits(lonLat[i + 1])};
    if (size == 0 || ring[size] != ring[size - 1]) ++size;
  }
  if (ring[size - 1] != ring[0]) ring[size++] = ring[0];
  bounds = boundsOf({ring, size});
  const int orientation =
      bounds.high.x - bounds.low.x < kUnitsPerTurn / 2 ? simpleOrientation({ring, size}, bounds) : 0;
  if (orientation < 0) std::reverse(ring, ring + size);
  return orientation == 0 ? 0 : size;
}

}  // namespace

int simpleOrientation(std::span<const Point> ring, const Rect& bounds) {
  if (ring.size() < 4 || ring.size() > kMostSimplePoints) return 0;
  if (const int orientation = orientationAbout(ring, bounds.centre())) return orientation;
  if (ring.size() > kMostEdgesToPair + 1 || touchesItself(ring)) return 0;
  const auto lowest = std::ranges::min_element(ring, precedes);
  return sideOf(lowest == ring.begin() ? ring.end()[-2] : lowest[-1], lowest[0], lowest[1]);
}

std::optional<Outline> smallOutlineOf(const Footprint& footprint) {
  const bool isSmall = footprint.lonLat.size() >= 6 && footprint.lonLat.size() <= 2 * Outline::kMostUnindexed;
  if (!footprint.isPlain() || footprint.ringSizes.size() != 1 || !isSmall) return std::nullopt;
  std::array<Point, Outline::kMostUnindexed + 1> ring;
  Rect bounds;
  const size_t size = readRing(footprint.lonLat, ring.data(), bounds);
  if (size == 0 || size > Outline::kMostUnindexed) return std::nullopt;
  return Outline(std::span(ring).first(size), bounds);
}

}  // namespace bdg
