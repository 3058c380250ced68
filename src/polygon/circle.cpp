#include "polygon/circle.h"

#include "polygon/curve.h"

namespace bdg {
namespace {

/// A circle's radius, as a share of the distance of its centre from the Earth's axis. Each term of the series is at
/// most this share of the one before it.
constexpr double kMostDistortion = 0.03;

}  // namespace

std::optional<Circle> Circle::around(const Point& centre, double radius, Bias bias) {
  using std::numbers::pi;
  constexpr double kTolerance = 0.05;
  const Position middle = positionAt(centre);
  const double distortion = radius / (kPolarRadius * std::cos(middle.lat * kRadiansPerDegree));
  if (distortion > kMostDistortion || radius < kTolerance) return std::nullopt;

  Circle circle;
  circle.centre_ = centre;
  circle.sides_ = 2 * static_cast<uint32_t>(std::max(std::ceil(pi / 2 * std::sqrt(radius / (2 * kTolerance))), 16.0));
  // An edge cuts inside the circle as a chord does, and bends as well, being straight in longitude and latitude.
  const double bend = 2 * sagOf(2 * pi * radius / circle.sides_) * std::tan(std::abs(middle.lat) * kRadiansPerDegree);
  double leftOut = radius;  // By the series.
  for (int term = 2; term < kTerms; ++term) leftOut *= distortion;
  const double error = bend + leftOut + kGeodesicError;
  const double spoke = bias == Bias::Larger ? (radius + error) / std::cos(pi / circle.sides_) : radius - error;

  // The discrete sine and cosine transforms of the western half.
  constexpr int kLast = kTerms - 1;
  static const auto waves = [] {
    std::array<glm::dvec2, size_t{2} * kLast> table{};
    for (int i = 0; i < 2 * kLast; ++i) table[i] = glm::dvec2(std::sin(pi * i / kLast), std::cos(pi * i / kLast));
    return table;
  }();
  const auto weight = [](int i) { return i % kLast == 0 ? 0.5 : 1; };
  for (int i = 0; i <= kLast; ++i) {
    const Position rim = Geodesic(0, middle.lat, -180.0 * i / kLast).at(spoke);
    const glm::dvec2 offset = glm::dvec2(rim.lon, rim.lat - middle.lat) * (2.0 * kDegree * kUnitsPerTick / kLast);
    for (int k = 0; k <= kLast; ++k) circle.terms_[k] += weight(i) * weight(k) * offset * waves[i * k % (2 * kLast)];
  }

  circle.west_ = circle.sides_ / 4;
  while (circle.vertex(circle.west_ - 1).x < circle.vertex(circle.west_).x) --circle.west_;
  while (circle.vertex(circle.west_ + 1).x < circle.vertex(circle.west_).x) ++circle.west_;
  circle.centre_.x -= floorDiv(circle.vertex(circle.west_).x + kUnitsPerTurn / 2, kUnitsPerTurn) * kUnitsPerTurn;
  return circle;
}

Point Circle::vertex(uint32_t index) const {
  const bool isEast = index > sides_ / 2;
  const glm::dvec2 turn = unitCircle(360.0 * (isEast ? sides_ - index : index) / sides_);
  double cosine = 1;
  double sine = 0;
  double x = 0;
  double y = 0;
  for (const glm::dvec2& term : terms_) {
    x += term.x * sine;
    y += term.y * cosine;
    sine = std::exchange(cosine, cosine * turn.x - sine * turn.y) * turn.y + sine * turn.x;
  }
  return {centre_.x + static_cast<Int>(isEast ? -x : x), centre_.y + static_cast<Int>(y)};
}

Rect Circle::bounds() const {
  const Int west = vertex(west_).x;
  return {{west, vertex(sides_ / 2).y}, {2 * centre_.x - west, vertex(0).y}};
}

std::optional<bool> Circle::roughlyCovers(const Rect& bounds, const Point& point) {
  // The ellipse that fits the bounds is off by less than the distortion, together with the sag of a side.
  constexpr double kSlack = 2 * (kMostDistortion + 0.01);
  const auto offset = [&](int axis) {
    return static_cast<double>(2 * point[axis] - bounds.low[axis] - bounds.high[axis]) /
           static_cast<double>(bounds.high[axis] - bounds.low[axis]);
  };
  const double excess = offset(0) * offset(0) + offset(1) * offset(1) - 1;
  return std::abs(excess) > kSlack ? std::optional(excess < 0) : std::nullopt;
}

}  // namespace bdg
