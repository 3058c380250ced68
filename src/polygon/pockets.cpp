#include "polygon/pockets.h"

#include <numeric>
#include <tuple>

#include "base/sort.h"

namespace bdg {
namespace {

/// One of a ring's two visits to a place where it crosses itself.
struct Visit {
  uint32_t edge = 0, otherEdge = 0;
  double along = 0;
  Point at{};
  bool otherHeadsLeft = false;
};

struct Face {
  std::vector<Point> points;
  int winding = 0;  ///< Less that of some one face.
  double area = 0;  ///< Twice over. Only that of the face outside the ring is negative.
};

/// The faces into which a ring cuts the plane. Arc `i` of the ring runs from visit `i` to the next.
class Arrangement {
 public:
  Arrangement(std::span<const Point> points, const Ring& ring, std::span<const EdgePair> crossings)
      : points_(points), ring_(ring) {
    for (const auto& [a, b] : crossings) {
      visits_.push_back(visitOf(a, b));
      visits_.push_back(visitOf(b, a));
      visits_.back().at = visits_[visits_.size() - 2].at;
    }
    sortBy(visits_, [](const Visit& visit) { return std::tuple(visit.edge, visit.along, visit.otherEdge); });

    std::vector<uint32_t> order(visits_.size());
    std::iota(order.begin(), order.end(), 0U);
    sortBy(order, [&](uint32_t i) { return EdgePair(std::minmax(visits_[i].edge, visits_[i].otherEdge)); });
    twins_.resize(order.size());
    for (size_t i = 0; i < order.size(); ++i) twins_[order[i]] = order[i ^ 1];
  }

  [[nodiscard]] std::vector<Face> faces() const {
    std::vector<Face> faces;
    std::vector<bool> isTraced(2 * visits_.size());
    int windingOnLeft = 0;
    for (size_t arc = 0; arc < visits_.size(); ++arc) {
      windingOnLeft += visits_[arc].otherHeadsLeft ? -1 : 1;
      for (const bool isBackward : {false, true}) {
        if (isTraced[2 * arc + isBackward]) continue;
        faces.push_back(trace(arc, isBackward, isTraced));
        faces.back().winding = windingOnLeft - static_cast<int>(isBackward);
      }
    }
    return faces;
  }

 private:
  [[nodiscard]] Visit visitOf(uint32_t edge, uint32_t other) const {
    const Point& from = points_[edge];
    const glm::dvec2 run(points_[edge + 1] - from);
    const glm::dvec2 otherRun(points_[other + 1] - points_[other]);
    const double share = cross(points_[other] - from, otherRun) / cross(run, otherRun);
    const double along = share > 0 ? std::min(share, 1.0) : 0;  // Edges that are all but parallel may give NaN.
    Point at = from + Point(std::llround(along * run.x), std::llround(along * run.y));
    for (const int axis : {0, 1}) {
      if (otherRun[axis] == 0) at[axis] = points_[other][axis];  // It may be a line of the grid.
    }
    return {edge, other, along, at, sideOf(from, points_[edge + 1], points_[other + 1]) > 0};
  }

  [[nodiscard]] size_t after(size_t visit) const { return (visit + 1) % visits_.size(); }

  void append(size_t arc, bool isBackward, std::vector<Point>& out) const {
    const auto start = std::ssize(out);
    const Visit& end = visits_[after(arc)];
    const uint32_t edges = ring_.last - ring_.first;
    out.push_back(visits_[arc].at);
    for (uint32_t edge = visits_[arc].edge; edge < end.edge + (after(arc) == 0 ? edges : 0); ++edge) {
      out.push_back(points_[ring_.first + (edge + 1 - ring_.first) % edges]);
    }
    out.push_back(end.at);
    if (isBackward) std::reverse(out.begin() + start, out.end());
  }

  /// Keeps the face on the left, by turning left at every crossing.
  Face trace(size_t arc, bool isBackward, std::vector<bool>& isTraced) const {
    Face face;
    while (!isTraced[2 * arc + isBackward]) {
      isTraced[2 * arc + isBackward] = true;
      append(arc, isBackward, face.points);
      const size_t visit = isBackward ? arc : after(arc);
      isBackward = visits_[visit].otherHeadsLeft == isBackward;
      arc = (twins_[visit] + visits_.size() - static_cast<size_t>(isBackward)) % visits_.size();
    }
    std::vector<Point>& points = face.points;
    points.erase(std::ranges::unique(points).begin(), points.end());
    for (size_t i = 2; i < points.size(); ++i) face.area += cross(points[i - 1] - points[0], points[i] - points[0]);
    return face;
  }

  std::span<const Point> points_;
  Ring ring_;
  std::vector<Visit> visits_;  ///< In the ring's order.
  std::vector<uint32_t> twins_;
};

std::vector<Face> pocketsOf(const Outline& outline, uint32_t ring) {
  const Rings& rings = outline.rings();
  const std::vector<EdgePair> crossings = outline.crossingsOf(ring);
  if (crossings.size() < 2) return {};
  std::vector<Face> faces = Arrangement(rings.points, rings.rings[ring], crossings).faces();
  const int outside = std::ranges::min_element(faces, {}, &Face::area)->winding;
  std::erase_if(faces, [&](const Face& face) { return face.winding != outside || face.area <= 0; });
  return faces;
}

}  // namespace

Outline withPocketsFilled(Outline outline) {
  const Rings& given = outline.rings();
  Rings filled{.bounds = given.bounds};
  for (uint32_t index = 0; index < given.rings.size(); ++index) {
    const Ring& ring = given.rings[index];
    filled.rings.push_back(ring);
    if (ring.isHole) continue;
    for (const Face& pocket : pocketsOf(outline, index)) {
      if (filled.points.empty()) filled.points = given.points;
      const auto first = static_cast<uint32_t>(filled.points.size());
      filled.points.insert(filled.points.end(), pocket.points.begin(), pocket.points.end());
      filled.rings.push_back({first, static_cast<uint32_t>(filled.points.size() - 1), ring.part});
    }
  }
  return filled.points.empty() ? std::move(outline) : Outline(std::move(filled));
}

}  // namespace bdg
