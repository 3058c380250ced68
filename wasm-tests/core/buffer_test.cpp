#include <doctest/doctest.h>

#include "footprints.h"
#include "geo/geodesic.h"

namespace bdg::test {
namespace {

glm::dvec2 moved(glm::dvec2 from, double azimuth, double metres) {
  const Position to = Geodesic(from.x, from.y, azimuth).at(metres);
  return {to.lon, to.lat};
}

Bearing between(glm::dvec2 a, glm::dvec2 b) { return bearingBetween({a.x, a.y, 0}, {b.x, b.y, 0}).value(); }

glm::dvec2 along(glm::dvec2 a, glm::dvec2 b, double share, bool geodesic) {
  if (geodesic) return moved(a, between(a, b).azimuth, share * between(a, b).distance);
  return {a.x + share * std::remainder(b.x - a.x, 360), std::lerp(a.y, b.y, share)};
}

/// By sampling each edge, and then again and again more finely round its nearest sample.
double distanceTo(const Path& line, glm::dvec2 place, bool geodesic) {
  double least = between(line[0], place).distance;
  for (size_t i = 1; i < line.size(); ++i) {
    std::pair<double, double> best(between(line[i], place).distance, 1);
    const double length = between(line[i - 1], line[i]).distance;
    if (best.first > least + 4 * length) continue;
    for (int halvings = 3; std::ldexp(length, -halvings) > 1e-4; ++halvings) {
      const double step = std::ldexp(1, -halvings);
      const int reach = halvings == 3 ? 8 : 1;
      const double middle = best.second;
      for (int k = -reach; k <= reach; ++k) {
        const double share = std::clamp(middle + k * step, 0.0, 1.0);
        best = std::min(best, {between(along(line[i - 1], line[i], share, geodesic), place).distance, share});
      }
    }
    least = std::min(least, best.first);
  }
  return least;
}

/// The outline holds the line, and all its edges are at the radius: just beyond it, or just within.
void checkBuffer(const Path& line, const Footprint& how, Random& random, double slack) {
  const Outline outline = outlineFrom({{line}}, how);
  const double sign = how.bias == Bias::Larger ? 1 : -1;
  const std::vector<Edge> edges = edgesOf(outline);
  for (int i = 0; i < 40; ++i) {
    const Edge& edge = edges[random.integer(0, std::ssize(edges) - 1)];
    const Position p = positionAt(edge.from + Point(glm::dvec2(edge.to - edge.from) * random.real(0, 1)));
    if (std::abs(p.lon) == 180 || std::abs(p.lat) == 90) continue;
    const double excess = sign * (distanceTo(line, {p.lon, p.lat}, how.geodesic) - how.radius);
    CHECK(excess >= 0);
    CHECK(excess <= slack);
  }
  for (int i = 0; i < 200; ++i) {
    const auto edge = static_cast<size_t>(random.integer(0, std::ssize(line) - 1));
    const glm::dvec2 from =
        along(line[edge], line[std::min(edge + 1, line.size() - 1)], random.real(0, 1), how.geodesic);
    const double reach = (how.radius - (sign > 0 ? 0 : slack)) * std::min(random.real(0, 2), 1.0);
    CHECK(holds(outline, moved(from, random.real(0, 360), reach)));
  }
}

}  // namespace

TEST_CASE("buffer: a circle errs only its own way, by at most 7 cm, up to the poles") {
  Random random(4);
  for (const Bias bias : {Bias::Larger, Bias::Smaller}) {
    for (const double radius : {0.5, 500.0, 3e3, 40e3, 100e3}) {
      for (const glm::dvec2 centre : Path{{116.4, 39.9}, {-180, -75}, {0, 0}, {10, 89.5}, {179, -90}, {359, 60}}) {
        CAPTURE(radius);
        CAPTURE(centre.y);
        checkBuffer({centre}, {.kind = Footprint::Kind::Centre, .radius = radius, .bias = bias}, random, 0.07);
      }
    }
    for (const double radius : {223e3, 223.388e3, 5e6}) {
      checkBuffer({{0, 88}}, {.kind = Footprint::Kind::Centre, .radius = radius, .bias = bias}, random, 7e-7 * radius);
    }
  }
}

TEST_CASE("buffer: a line's errs only its own way, by at most 10 cm") {
  for (uint64_t seed = 0; seed < 48; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const double radius = random.among({2.0, 200.0, 200.0, 5e3});
    const double leg = radius * random.among({0.01, 0.3, 3.0, 20.0});
    const double wander = random.among({0.0, 3.0, 60.0, 180.0});
    Path line{{random.among({117.0, 180.0, 0.0}), random.among({39.0, 0.0, -67.0, 88.0})}};
    double azimuth = random.among({0.0, 90.0, 37.0});
    for (Int i = random.integer(1, 24); i > 0; --i) {
      azimuth += random.chance(0.1) ? 180 : random.real(-wander, wander);
      line.push_back(moved(line.back(), azimuth, leg * random.real(0.01, 1)));
    }
    const Bias bias = random.among({Bias::Larger, Bias::Smaller});
    checkBuffer(line, {.kind = Footprint::Kind::Lines, .radius = radius, .geodesic = random.chance(0.5), .bias = bias},
                random, 0.1);
  }
}

TEST_CASE("buffer: a line may pass a pole, end at one, or go round the Earth") {
  Random random(6);
  for (const Bias bias : {Bias::Larger, Bias::Smaller}) {
    const Footprint how{.kind = Footprint::Kind::Lines, .radius = 2e3, .geodesic = true, .bias = bias};
    checkBuffer({{0, 89.9}, {180, 89.9}}, how, random, 0.1);
    checkBuffer({{0, -89.9}, {170, -89.9}}, how, random, 0.1);
    checkBuffer({{0, 89.9}, {0, 90}, {70, 89.9}}, how, random, 0.1);
    checkBuffer({{0, 89.9}, {120, 89.9}, {-120, 89.9}, {0, 89.9}}, how, random, 0.1);
    const Outline belt = outlineFrom({{{{-180, 0}, {180, 0}}}}, {.kind = how.kind, .radius = 2e3, .bias = bias});
    for (const double lon : {-180.0, -3.0, 120.0}) CHECK((holds(belt, {lon, 0.018}) && !holds(belt, {lon, -0.0181})));
  }
}

TEST_CASE("buffer: geodesic edges never leave out a place that is inside, and stay within 4 cm") {
  for (uint64_t seed = 0; seed < 16; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const glm::dvec2 centre(random.among({117.0, 180.0}), random.among({50.0, 0.0, -67.0, 89.9}));
    const double size = random.among({300.0, 3e4, 2e5});
    Path ring;
    for (int i = 0; i < 5; ++i) ring.push_back(moved(centre, 72 * i + random.real(0, 30), size));
    const Outline larger = outlineFrom({{ring}}, {.geodesic = true});
    const Outline smaller = outlineFrom({{ring}}, {.geodesic = true, .bias = Bias::Smaller});
    for (int i = 0; i < 200; ++i) {
      const glm::dvec2 onEdge = along(ring[i % 5], ring[(i + 1) % 5], random.real(0.01, 0.99), true);
      const double outward = between(onEdge, ring[(i + 1) % 5]).azimuth - 90;
      CHECK(holds(larger, moved(onEdge, outward, -1.1e-4)));
      CHECK((size < 1e3 || holds(larger, onEdge)));
      CHECK_FALSE(holds(larger, moved(onEdge, outward, 0.04)));
      CHECK(holds(smaller, moved(onEdge, outward, -2e-4)));
      CHECK_FALSE(holds(smaller, moved(onEdge, outward, 2e-4)));
    }
  }
}

}  // namespace bdg::test
