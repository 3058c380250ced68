#include "polygon/exposed.h"

#include "base/sort.h"

namespace bdg {
namespace {

/// A gap of less than this many units (0.4 µm) is taken for the rounding of a shared border.
constexpr double kHair = 4;

/// An edge as a line, with distances along it and to its left.
class Line {
 public:
  explicit Line(const Edge& edge)
      : origin_(edge.from),
        length_(glm::length(glm::dvec2(edge.to - edge.from))),
        ahead_(glm::dvec2(edge.to - edge.from) / length_),
        left_(-ahead_.y, ahead_.x) {}

  [[nodiscard]] double length() const { return length_; }

  [[nodiscard]] glm::dvec2 measure(const Point& point) const {
    const glm::dvec2 offset(point - origin_);
    return {glm::dot(offset, ahead_), glm::dot(offset, left_)};
  }

  [[nodiscard]] Point at(double along, double aside = 0) const {
    const glm::dvec2 offset = along * ahead_ + aside * left_;
    return origin_ + Point(std::llround(offset.x), std::llround(offset.y));
  }

 private:
  Point origin_;
  double length_;
  glm::dvec2 ahead_, left_;
};

/// The distances along a line at which other edges meet it, and its two ends, in order.
std::vector<double> cutsOf(const Line& line, const std::vector<Edge>& others) {
  std::vector<double> cuts{0, line.length()};
  const auto cut = [&](double along) {
    if (along > kHair && along < line.length() - kHair) cuts.push_back(along);
  };
  for (const Edge& other : others) {
    const glm::dvec2 from = line.measure(other.from);
    const glm::dvec2 to = line.measure(other.to);
    if (std::abs(from.y) <= kHair) cut(from.x);
    if (std::abs(to.y) <= kHair) cut(to.x);
    if (std::min(from.y, to.y) < -kHair && std::max(from.y, to.y) > kHair) {
      cut(std::lerp(from.x, to.x, from.y / (from.y - to.y)));
    }
  }
  sortBy(cuts);
  return cuts;
}

}  // namespace

std::vector<Edge> exposedPieces(const Outline& outline, const std::vector<Edge>& edges, const Rect& window) {
  std::vector<Edge> pieces;
  for (const Edge& edge : edges) {
    const Rect bounds = Rect::around(edge.from, edge.to);
    if (!bounds.passesInside(window)) continue;
    const Line line(edge);
    const std::vector<double> cuts = cutsOf(line, outline.edgesNear(bounds.grown(static_cast<Int>(2 * kHair))).edges);
    for (size_t i = 1; i < cuts.size(); ++i) {
      if (cuts.size() > 2 && cuts[i] - cuts[i - 1] <= kHair) continue;
      const Edge piece{line.at(cuts[i - 1]), i + 1 == cuts.size() ? edge.to : line.at(cuts[i])};
      if (!Rect::around(piece.from, piece.to).passesInside(window)) continue;
      const double middle = std::midpoint(cuts[i - 1], cuts[i]);
      if (!outline.contains(line.at(middle, kHair)) || !outline.contains(line.at(middle, -kHair))) {
        pieces.push_back(piece);
      }
    }
  }
  return pieces;
}

}  // namespace bdg
