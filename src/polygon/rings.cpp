#include "polygon/rings.h"

#include "base/error.h"
#include "polygon/footprint.h"

namespace bdg {
namespace {

constexpr size_t kPointsAtATime = 4096;

}  // namespace

Rect boundsOf(std::span<const Point> points) {
  Rect bounds{points[0], points[0]};
  for (const Point& point : points) bounds = bounds | Rect{point, point};
  return bounds;
}

Steps findBounds(std::span<const Point> points, Rect& bounds) {
  bounds = {points[0], points[0]};
  for (size_t first = 0; first < points.size(); first += kPointsAtATime) {
    const std::span<const Point> some = points.subspan(first, std::min(points.size() - first, kPointsAtATime));
    bounds = bounds | boundsOf(some);
    co_yield some.size();
  }
}

void Rings::add(const Point& point) {
  if (!openRing().empty() && points.back() == point) return;
  bounds = points.empty() ? Rect{point, point} : bounds | Rect{point, point};
  points.push_back(point);
}

void Rings::append(std::span<const Point> more, Int shift) {
  const size_t start = points.size();
  points.insert(points.end(), more.begin(), more.end());
  for (Point& point : std::span(points).subspan(start)) point.x += shift;
  const Rect added = boundsOf(std::span(points).subspan(start));
  bounds = start == 0 ? added : bounds | added;
}

void Rings::endRing(uint32_t part) {
  const auto end = static_cast<uint32_t>(points.size());
  rings.push_back({end - static_cast<uint32_t>(openRing().size()), end - 1, part});
}

Steps Rings::reserve(size_t morePoints) {
  constexpr size_t kMostPoints = 3 * size_t{kMostVertices};
  const size_t size = points.size();
  if (size + morePoints > kMostPoints)
    fail("too-large", "The shape's outline needs over ", Named{"limit", kMostPoints}, " ", Named{"what", "vertices"},
         ".");
  if (!isFull(morePoints)) co_return;
  std::vector<Point> larger;
  larger.reserve(size + std::max(morePoints, size / 2) + 2 * kSpare);
  while (larger.size() < size) {
    const auto next = std::span(points).subspan(larger.size(), std::min(size - larger.size(), kPointsAtATime));
    larger.insert(larger.end(), next.begin(), next.end());
    co_yield next.size();
  }
  points = std::move(larger);
}

Steps Rings::addRing(std::span<const Point> ring, uint32_t part, Int shift) {
  if (isFull(ring.size())) co_yield reserve(ring.size());
  for (size_t first = 0; first < ring.size(); first += kPointsAtATime) {
    const std::span<const Point> some = ring.subspan(first, std::min(ring.size() - first, kPointsAtATime));
    append(some, shift);
    co_yield some.size();
  }
  endRing(part);
}

Steps Rings::addPart(const Rings& others, uint32_t part) {
  co_yield reserve(others.points.size());
  for (const Ring& ring : others.rings) co_yield addRing(others.pointsOf(ring), part);
}

Steps Rings::reverse() {
  for (const Ring& ring : rings) {
    for (uint32_t a = ring.first, b = ring.last; a < b; ++a, --b) {
      std::swap(points[a], points[b]);
      co_yield 1;
    }
  }
}

uint32_t Rings::endOfPart(uint32_t first) const {
  return static_cast<uint32_t>(std::ranges::upper_bound(rings, rings[first].part, {}, &Ring::part) - rings.begin());
}

}  // namespace bdg
