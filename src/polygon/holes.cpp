// Compiled for speed.
#include "polygon/holes.h"

#include "polygon/edge_tree.h"

namespace bdg {
namespace {

/// A ring, with the bounds of each few edges.
class BoundedRing {
 public:
  explicit BoundedRing(std::span<const Point> points) : points_(points) {}

  /// Whether an edge is outside it, and does not so much as nearly touch it.
  bool isClearOf(const Point& a, const Point& b, double& cost) {
    for (size_t i = chains_.size(); i * kEdgesInChain + 1 < points_.size(); ++i) chains_.push_back(boundsOf(chain(i)));
    const Rect bounds = Rect::around(a, b);
    // An edge that goes on from the last one starts on the same side.
    const bool startsOutside = &a == std::exchange(lastEnd_, &b);
    int winding = 0;
    for (size_t i = 0; i < chains_.size(); ++i) {
      const bool mayWind = !startsOutside && chains_[i].low.y <= a.y && chains_[i].high.y >= a.y;
      if (!mayWind && !chains_[i].touches(bounds)) continue;
      const std::span<const Point> points = chain(i);
      for (size_t j = 1; j < points.size(); ++j) {
        if (mayWind) winding += windingOf(points[j - 1], points[j], a);
        if (bounds.touches(Rect::around(points[j - 1], points[j])) && meet(a, b, points[j - 1], points[j]))
          return false;
      }
      cost += kEdgesInChain;
    }
    cost += static_cast<double>(chains_.size()) / 4;
    return winding == 0;
  }

 private:
  static constexpr size_t kEdgesInChain = 16;

  static bool meet(const Point& a, const Point& b, const Point& c, const Point& d) {
    return (sideOf(a, b, c) != sideOf(a, b, d) && sideOf(c, d, a) != sideOf(c, d, b)) || isAlong(a, b, c) ||
           isAlong(a, b, d) || isAlong(c, d, a) || isAlong(c, d, b);
  }

  [[nodiscard]] std::span<const Point> chain(size_t index) const {
    const std::span<const Point> rest = points_.subspan(index * kEdgesInChain);
    return rest.first(std::min(rest.size(), kEdgesInChain + 1));
  }

  std::span<const Point> points_;
  std::vector<Rect> chains_;
  const Point* lastEnd_ = nullptr;
};

/// Adds to `cost`, and says no rather than take longer than a step.
bool isPlainHole(const Rings& regions, const EdgeTree& tree, const Ring& ring, uint32_t firstPartEnd, double& cost) {
  const std::span<const Point> points = regions.pointsOf(ring);
  if (points.size() > Steps::kCostOfStep) return false;
  const Point& spot = points[0];
  const Rect bounds = boundsOf(points);
  cost += static_cast<double>(points.size());

  BoundedRing hole(points);
  bool isClear = true;
  std::array<int, 2> windings{};  // Of the first part, and of the others.
  const auto windingFor = [&](uint32_t first) -> int& { return windings[first < firstPartEnd ? 0 : 1]; };
  const Point* all = regions.points.data();
  const auto enter = [&](const Rect& chain, uint32_t first, uint32_t last) {
    isClear &= ++cost < 2 * Steps::kCostOfStep;
    const bool isOwn = first != last && first >= ring.first && first < ring.last;
    if (!isClear || isOwn) return false;
    if (chain.high.x < bounds.low.x) windingFor(first) += fallOf(all[first], all[last], spot);
    return chain.touches(bounds);
  };
  tree.search(enter, [&](uint32_t first, uint32_t last) {
    for (uint32_t i = first; i < last; ++i) {
      if (!enter(Rect::around(all[i], all[i + 1]), i, i + 1)) continue;
      windingFor(i) += windingOf(all[i], all[i + 1], spot);
      isClear &= hole.isClearOf(all[i], all[i + 1], cost);
    }
  });
  return isClear && windings == std::array{1, 0};
}

}  // namespace

Steps takePlainHoles(Rings& regions, Rings& holes) {
  EdgeTree tree;
  co_yield tree.build(regions);
  const std::vector<Ring>& rings = regions.rings;
  const uint32_t firstPartEnd = rings[regions.endOfPart(0)].first;
  Rings rest;
  for (size_t i = 0; i < rings.size(); ++i) {
    const Ring& ring = rings[i];
    const bool isWholePart =
        i > 0 && rings[i - 1].part != ring.part && (i + 1 == rings.size() || rings[i + 1].part != ring.part);
    double cost = 0;
    const bool isPlain = isWholePart && isPlainHole(regions, tree, ring, firstPartEnd, cost);
    co_yield cost;
    co_yield (isPlain ? holes : rest).addRing(regions.pointsOf(ring), isPlain ? 0 : ring.part);
  }
  regions = std::move(rest);
  co_yield holes.reverse();
}

}  // namespace bdg
