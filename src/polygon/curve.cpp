#include "polygon/curve.h"

#include "base/error.h"
#include "polygon/seam.h"

namespace bdg {
namespace {

/// At the turn of the Earth that is nearest the open ring's last point.
void follow(Rings& rings, const Point& point) {
  rings.add({rings.openRing().empty() ? point.x : nearestTurn(point.x, rings.points.back().x), point.y});
}

/// The metres by which a curve strays from a straight edge, between two of its points.
double strayOf(const std::function<Position(double)>& curve, double from, const Position& a, double to,
               const Position& b) {
  const double east = std::remainder(b.lon - a.lon, 360);
  double most = 0;
  for (const double share : {1.0 / 3, 2.0 / 3}) {
    const Position onEdge{a.lon + share * east, std::lerp(a.lat, b.lat, share), 0};
    most = std::max(most, glm::distance(toEarthFixed(onEdge), toEarthFixed(curve(std::lerp(from, to, share)))));
  }
  // A parabola or a cubic strays at most 1.3 times as far as at its thirds. Close by a pole it is neither.
  return most * (std::abs(east) < 5 ? 1.3 : 4);
}

}  // namespace

Leg legBetween(const Point& from, const Point& to) {
  const Position a = positionAt(from);
  const Position b = positionAt(to);
  const std::optional<Bearing> bearing = bearingBetween(a, b);
  if (!bearing) {
    fail("invalid-geometry", Unsaid{"problem", "round-the-earth"}, "The edge from ", Named{"fromLon", a.lon}, ", ",
         Named{"fromLat", a.lat}, " to ", Named{"toLon", b.lon}, ", ", Named{"toLat", b.lat},
         " joins opposite sides of the Earth, so no one geodesic is the shortest. Put a position between them.");
  }
  return {Geodesic(a.lon, a.lat, bearing->azimuth), bearing->distance};
}

double bendOf(const Point& from, const Point& to) {
  const double east = std::abs(unitsToDegrees(to.x - from.x)) * kRadiansPerDegree;
  const double a = unitsToDegrees(from.y) * kRadiansPerDegree;
  const double b = unitsToDegrees(to.y) * kRadiansPerDegree;
  const double sine = std::sin(std::max(std::abs(a), std::abs(b)));
  const double cosine = a * b < 0 ? 1 : std::cos(std::min(std::abs(a), std::abs(b)));
  // An eighth of the edge's greatest acceleration along the ground, with a tenth to spare.
  return 1.1 / 8 * kEquatorialRadius * east * sine * std::hypot(east * cosine, 2 * (b - a));
}

Steps addCurve(Rings& rings, std::function<Position(double)> curve, double tolerance) {
  constexpr double kMostPiecesAtOnce = 16;
  std::pair<double, Position> reached{0, curve(0)};
  std::vector<std::pair<double, Position>> ahead{{1, curve(1)}};
  if (rings.isFull()) co_yield rings.reserve();
  follow(rings, {toUnits(reached.second.lon), toUnits(reached.second.lat)});
  while (!ahead.empty()) {
    const auto [to, end] = ahead.back();
    const double stray = strayOf(curve, reached.first, reached.second, to, end);
    if (stray <= tolerance) {
      if (rings.isFull()) co_yield rings.reserve();
      follow(rings, {toUnits(end.lon), toUnits(end.lat)});
      reached = ahead.back();
      ahead.pop_back();
    } else {
      const double pieces = std::ceil(std::min(1.02 * std::sqrt(stray / tolerance), kMostPiecesAtOnce));
      for (int piece = static_cast<int>(pieces) - 1; piece > 0; --piece) {
        const double at = std::lerp(reached.first, to, piece / pieces);
        ahead.emplace_back(at, curve(at));
      }
    }
    co_yield 400;
  }
}

Steps endAnticlockwise(Rings& rings) {
  const Point first = rings.openRing().front();
  follow(rings, first);
  co_yield closeRing(rings, rings.points.back().x > first.x ? 1 : -1);
  rings.endRing(rings.empty() ? 0 : rings.rings.back().part + 1);
}

Steps addGeodesics(Rings& rings, std::span<const Point> line, double tolerance) {
  for (size_t i = 0; i < line.size(); ++i) {
    if (rings.isFull()) co_yield rings.reserve();
    if (i > 0 && std::abs(line[i].x - line[i - 1].x) > kUnitsPerTurn / 2) {
      fail("invalid-geometry", Unsaid{"problem", "round-the-earth"},
           "An edge that goes round the Earth is no geodesic. Put positions along it.");
    }
    if (i > 0 && bendOf(line[i - 1], line[i]) > tolerance) {
      const bool rises = precedes(line[i - 1], line[i]);
      const Leg leg = legBetween(line[rises ? i - 1 : i], line[rises ? i : i - 1]);
      Rings along;
      co_yield addCurve(along, [&](double share) { return leg.geodesic.at(share * leg.length); }, tolerance);
      const size_t size = along.points.size();
      co_yield rings.reserve(size);
      for (size_t j = 1; j + 1 < size; ++j) {
        follow(rings, along.points[rises ? j : size - 1 - j]);
        co_yield 2;
      }
    }
    follow(rings, line[i]);
    co_yield 10;
  }
}

Steps addSleeves(Rings& rings, std::span<const Point> line, double tolerance) {
  for (size_t i = 1; i < line.size(); ++i) {
    co_yield 10;
    if (bendOf(line[i - 1], line[i]) <= kGeodesicError) continue;
    const Leg leg = legBetween(line[i - 1], line[i]);
    const double width = 2 * tolerance + kGeodesicError;
    for (const bool isBack : {false, true}) {
      const auto side = [&](double share) { return leg.abeam(isBack ? 1 - share : share, isBack ? -width : width); };
      co_yield addCurve(rings, side, tolerance);
    }
    co_yield endAnticlockwise(rings);
  }
}

}  // namespace bdg
