// Compiled for speed.
#include "polygon/valid_polygons.h"

#include <bit>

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
    const Point size = region_.bounds.high - region_.bounds.low;
    shift_ = std::bit_width(static_cast<uint64_t>(kNear | (size.x | size.y) >> 30));
    isShared_.resize(region_.points.size());
    // Where many edges lie near many others, the sweep is the quicker.
    double budget = 1000 + 50 * static_cast<double>(region_.points.size());
    co_yield tree->forEachNearPair(kNear, budget,
                                   [&](const EdgeTree::Leaf& a, const EdgeTree::Leaf& b) { return areApart(a, b); });
    const std::vector<Ring>& rings = region_.rings;
    for (uint32_t i = 0, first = 0, last = 0; i < rings.size() && rings.size() > 1 && budget > 0; ++i) {
      if (i == 0 || rings[i].part != rings[i - 1].part) {
        first = rings[i].first;
        last = rings[region_.endOfPart(i) - 1].last;
      }
      double cost = 0;
      budget = isInPlace(rings[i], first, last, *tree, cost) ? budget - cost : 0;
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

  /// An edge's least x and y, and its greatest negated, in steps of at least `kNear`.
  using Corners = int32_t __attribute__((vector_size(16)));

  [[gnu::always_inline]] Corners cornersOf(const Point* edge) const {
    const auto coarse = [&](Int units, Int least) { return static_cast<int32_t>((units - least) >> shift_); };
    const Point& origin = region_.bounds.low;
    const int32_t x0 = coarse(edge[0].x, origin.x), y0 = coarse(edge[0].y, origin.y);
    const int32_t x1 = coarse(edge[1].x, origin.x), y1 = coarse(edge[1].y, origin.y);
    const Corners from{x0, y0, -x0, -y0};
    const Corners to{x1, y1, -x1, -y1};
    return from < to ? from : to;
  }

  /// Whether no edge of one meets an edge of the other, but as valid rings may.
  bool areApart(const EdgeTree::Leaf& a, const EdgeTree::Leaf& b) {
    const Point* points = region_.points.data();
    const bool isOneRing = a.ring == b.ring;
    const uint32_t round = a.ring->last - a.ring->first - 1;
    std::array<Corners, EdgeTree::kEdgesInLeaf> others{};
    for (uint32_t j = b.first; j < b.last; ++j) others[j - b.first] = cornersOf(points + j);
    const uint32_t all = (1U << (b.last - b.first)) - 1;
    for (uint32_t i = a.first; i < a.last; ++i) {
      // No branch hangs on a pair of edges until their boxes meet. The step of 1 is for the rounding.
      const Corners own = a.first == b.first ? others[i - a.first] : cornersOf(points + i);
      const Corners reach = 1 - __builtin_shufflevector(own, own, 2, 3, 0, 1);
      uint32_t near = 0;
      for (uint32_t place = 0; place < others.size(); ++place) {
        const auto beyond = std::bit_cast<std::array<uint64_t, 2>>(others[place] > reach);
        near |= static_cast<uint32_t>((beyond[0] | beyond[1]) == 0) << place;
      }
      for (near &= a.first == b.first ? all & (~3U << (i - a.first)) : all; near != 0; near &= near - 1) {
        const uint32_t j = b.first + std::countr_zero(near);
        // If neighbours run back over each other, then one of them meets a third.
        if (const uint32_t gap = i < j ? j - i : i - j; isOneRing && (gap == 1 || gap == round)) continue;
        if (isAside(points + i, points + j) || isAside(points + j, points + i)) continue;
        if (isOneRing || !onlyTouch(*a.ring, i, *b.ring, j)) return false;
      }
    }
    return true;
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

  /// Of a ring that crosses none, in the polygon whose points are from `first` to `last`.
  [[gnu::noinline]] bool isInPlace(const Ring& ring, uint32_t first, uint32_t last, const EdgeTree& tree,
                                   double& cost) const {
    const Point* points = region_.points.data();
    uint32_t own = ring.first;
    while (own < ring.last && isShared_[own]) ++own;
    if (own == ring.last) return false;
    const Point& spot = points[own];
    std::array<int, 2> windings{};  // Of the other rings of its polygon, and of the other polygons.
    const auto windingFor = [&](uint32_t index) -> int& { return windings[index >= first && index <= last ? 0 : 1]; };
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
  std::vector<bool> isShared_;
  size_t lowest_ = 0;  ///< Of the ring that is being read.
  int shift_ = 0;
  bool isValid_ = false;
};

}  // namespace

Steps buildIfValid(const Footprint& footprint, std::optional<Outline>& outline) {
  if (!footprint.isPlain()) co_return;
  Validator validator;
  co_yield validator.run(footprint, outline);
}

}  // namespace bdg
