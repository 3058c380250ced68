// Compiled for speed.
#include "polygon/valid_polygons.h"

#include "polygon/near_edges.h"

namespace bdg {
namespace {

/// Units. Edges that come this near each other are left to the sweep, which may join them.
constexpr Int kNear = 16;

/// Whether both ends of the second edge are well to one side of the line of the first.
[[gnu::always_inline]] inline bool isAside(const Point* first, const Point* second) {
  const glm::dvec2 run(first[1] - first[0]);
  const double from = cross(run, second[0] - first[0]);
  const double to = cross(run, second[1] - first[0]);
  const double margin = kNear * (std::abs(run.x) + std::abs(run.y));
  return (from > margin && to > margin) || (from < -margin && to < -margin);
}

/// 1 if a point is in the angle on the left of a ring's corner, -1 if in the one on its right, and 0 if on a side.
int sideOfCorner(const Point& before, const Point& corner, const Point& after, const Point& point) {
  const int first = sideOf(before, corner, point);
  const int second = sideOf(corner, after, point);
  return sideOf(before, corner, after) >= 0 ? std::min(first, second) : std::max(first, second);
}

class Validator {
 public:
  Steps run(const Footprint& footprint, std::optional<Outline>& outline) {
    co_yield read(footprint);
    if (!isValid_) co_return;
    auto tree = std::make_unique<EdgeTree>();
    co_yield tree->build(region_);
    isShared_.resize(region_.points.size());
    // Where many edges lie near many others, the sweep is the quicker.
    double budget = 1000 + 50 * static_cast<double>(region_.points.size());
    co_yield forEachNearPair(region_, tree->rings(), kNear, budget,
                             [&](RingEdge a, RingEdge b) { return areApart(a, b); });
    for (const Ring& ring : tree->rings()) {
      if (region_.rings.size() == 1 || budget <= 0) break;
      double cost = 0;
      budget = isInPlace(ring, *tree, cost) ? budget - cost : 0;
      co_yield cost;
    }
    if (budget > 0) co_yield Outline::build(region_, outline, std::move(tree));
  }

 private:
  /// With each polygon's first ring anticlockwise and the others clockwise, if they are simple.
  Steps read(const Footprint& footprint) {
    constexpr size_t kAtATime = 8192;
    std::vector<Point>& points = region_.points;
    points.reserve(footprint.lonLat.size() / 2 + footprint.ringSizes.size());
    region_.rings.reserve(footprint.ringSizes.size());
    std::span<const double> rest = footprint.lonLat;
    for (uint32_t part = 0, index = 0; part < footprint.partSizes.size(); ++part) {
      partStarts_.push_back(points.size());
      for (uint32_t place = 0; place < footprint.partSizes[part]; ++place) {
        const size_t first = lowest_ = points.size();
        for (size_t left = size_t{2} * footprint.ringSizes[index++], some = 0; left > 0; left -= some) {
          some = std::min(left, kAtATime);
          if (!addPoints(rest.first(some), first)) co_return;
          rest = rest.subspan(some);
          co_yield static_cast<double>(some) / 2;
        }
        if (points.size() > first && points.back() != points[first]) points.push_back(points[first]);
        if (points.size() < first + 4) co_return;
        region_.endRing(part);
        const int turn = sideOf(before(region_.rings.back(), lowest_), points[lowest_], points[lowest_ + 1]);
        if (turn == 0) co_return;
        if ((turn > 0) == (place == 0)) continue;
        for (Point *a = &points[first], *b = &points.back(); a < b;) {
          const Point* from = a;
          while (a < b && a < from + kAtATime) std::swap(*a++, *b--);
          co_yield static_cast<double>(a - from);
        }
      }
    }
    partStarts_.push_back(points.size());
    isValid_ = !region_.empty() && region_.bounds.high.x - region_.bounds.low.x < kUnitsPerTurn / 2;
  }

  /// To the ring that starts at `first`.
  [[gnu::noinline]] bool addPoints(std::span<const double> lonLat, size_t first) {
    std::vector<Point>& points = region_.points;
    for (size_t i = 0; i < lonLat.size(); i += 2) {
      if (!(std::abs(lonLat[i]) <= 180 && std::abs(lonLat[i + 1]) <= 90)) return false;
      const Point point(toUnits(lonLat[i]), toUnits(lonLat[i + 1]));
      if (points.size() > first && point == points.back()) continue;
      region_.bounds = points.empty() ? Rect{point, point} : region_.bounds | Rect{point, point};
      points.push_back(point);
      if (precedes(point, points[lowest_])) lowest_ = points.size() - 1;
    }
    return true;
  }

  [[nodiscard]] const Point& before(const Ring& ring, size_t index) const {
    return region_.points[(index == ring.first ? ring.last : index) - 1];
  }

  /// Whether they do not meet, but as valid rings may. If neighbours run back over each other, one meets a third.
  bool areApart(RingEdge a, RingEdge b) {
    const Point *one = &region_.points[a.first], *other = &region_.points[b.first];
    if (isAside(one, other) || isAside(other, one)) return true;
    return a.ring != b.ring && onlyTouch(*a.ring, a.first, *b.ring, b.first);
  }

  /// Whether two edges share a vertex, at which their rings do not cross.
  [[gnu::noinline]] bool onlyTouch(const Ring& a, uint32_t i, const Ring& b, uint32_t j) {
    const std::vector<Point>& points = region_.points;
    // It is judged by the two edges that leave it, which come here too.
    if (points[i] != points[j])
      return points[i + 1] == points[j] || points[i] == points[j + 1] || points[i + 1] == points[j + 1];
    isShared_[i] = isShared_[j] = true;
    const auto side = [&](const Point& point) { return sideOfCorner(before(a, i), points[i], points[i + 1], point); };
    return side(before(b, j)) * side(points[j + 1]) > 0;
  }

  /// Of a ring that crosses none.
  [[gnu::noinline]] bool isInPlace(const Ring& ring, const EdgeTree& tree, double& cost) const {
    const uint32_t first = partStarts_[ring.part], end = partStarts_[ring.part + 1];
    const Point* points = region_.points.data();
    uint32_t own = ring.first;
    while (own < ring.last && isShared_[own]) ++own;
    if (own == ring.last) return false;
    const Point& spot = points[own];
    std::array<int, 2> windings{};  // Of the other rings of its polygon, and of the other polygons.
    const auto windingFor = [&](uint32_t index) -> int& { return windings[index >= first && index < end ? 0 : 1]; };
    const auto enter = [&](const Rect& bounds, uint32_t from, uint32_t to) {
      if (++cost > Steps::kCostOfStep || (from != to && from >= ring.first && from < ring.last)) return false;
      if (bounds.high.x < spot.x) windingFor(from) += fallOf(points[from], points[to], spot);
      return bounds.touches({spot, spot});
    };
    tree.search(enter, [&](uint32_t from, uint32_t to) {
      for (uint32_t i = from; i < to; ++i) windingFor(i) += windingOf(points[i], points[i + 1], spot);
    });
    return cost <= Steps::kCostOfStep && windings == std::array{ring.first == first ? 0 : 1, 0};
  }

  Rings region_;
  std::vector<uint32_t> partStarts_;  ///< The first point of each polygon, and the end of the last.
  std::vector<bool> isShared_;
  size_t lowest_ = 0;  ///< Of the ring that is being read.
  bool isValid_ = false;
};

}  // namespace

Steps buildIfValid(const Footprint& footprint, std::optional<Outline>& outline) {
  if (!footprint.isPlain()) co_return;
  Validator validator;
  co_yield validator.run(footprint, outline);
}

}  // namespace bdg
