#include "flight/sweep.h"

namespace bdg {
namespace {

/// Metres, and milliseconds. They are more than rounding and the straightening of edges can take away.
constexpr double kHorizontalSlack = 1e-3;
constexpr double kTimeSlack = 1e-2;

Position positionOf(const Point& point) { return {unitsToDegrees(point.x), unitsToDegrees(point.y), 0}; }

/// No less than the metres by which an edge leaves its chord, in a tangent plane at most `distance` away.
double bendOf(const Position& from, const Position& to, double distance) {
  const double east = std::abs(to.lon - from.lon) * kRadiansPerDegree;
  const double north = std::abs(to.lat - from.lat) * kRadiansPerDegree;
  const double fromPole = 90 - std::max(std::abs(from.lat), std::abs(to.lat));
  const double cosine = std::min(fromPole * kRadiansPerDegree + north, 1.0);
  const double arc = north + east * cosine;
  return (kEquatorialRadius * east * (east * cosine + 2 * north) + (distance + kEquatorialRadius * arc) * arc * arc) /
         8;
}

}  // namespace

Sweep::Sweep(const Segment& segment, const Box& reach)
    : segment_(segment),
      reach_(reach),
      origin_(toEarthFixed({segment.from.position.lon, segment.from.position.lat, 0})),
      axes_(localAxes(segment.from.position.lon, segment.from.position.lat)),
      move_(moveBetween(segment.from.position, segment.to.position)) {}

glm::dvec2 Sweep::project(double lon, double lat) const { return {(toEarthFixed({lon, lat, 0}) - origin_) * axes_}; }

Move Sweep::moveBetween(const Position& from, const Position& to) const {
  const glm::dvec2 start = project(from.lon, from.lat);
  return {start, project(to.lon, to.lat) - start};
}

void Sweep::addOver(const Point& from, const Point& to, const Rect& window, Intervals& found) const {
  if (!Rect::around(from, to).passesInside(window)) return;
  const double radius = segment_.margins.horizontal + kHorizontalSlack;
  if (bendOf(positionOf(from), positionOf(to), radius + glm::length(move_.change)) < kHorizontalSlack / 2) {
    return found.add(whileNear(move_, moveBetween(positionOf(from), positionOf(to)), radius));
  }
  const Point middle = from + (to - from) / Int{2};
  addOver(from, middle, window, found);
  addOver(middle, to, window, found);
}

Interval Sweep::over(const Box& box) const {
  Intervals found;
  forEachTurn(box, reach_, [&](const Box& moved) {
    const Rect window = Rect::under(reach_);
    const auto [low, high] = Rect::under(moved) & window;
    if (low.y > high.y) return;
    const auto holds = [&](const Position& end) {
      return Interval{unitsToDegrees(low.x), unitsToDegrees(high.x)}.holds(end.lon) &&
             Interval{unitsToDegrees(low.y), unitsToDegrees(high.y)}.holds(end.lat);
    };
    if (holds(segment_.from.position)) found.add({0, 0});
    if (holds(segment_.to.position)) found.add({1, 1});
    if (found.hull() == kThroughout) return;
    for (const Point& corner : {Point(low.x, high.y), Point(high.x, low.y)}) {
      addOver(low, corner, window, found);
      addOver(corner, high, window, found);
    }
  });
  return found.hull();
}

Interval Sweep::between(double bottom, double top) const {
  return segment_.whileAt(Interval{bottom, top}.grown(kVerticalSlack));
}

Interval Sweep::through(const Box& box) const {
  const Interval level = between(toHeight(box.low.z), toHeight(box.high.z));
  return level.empty() ? level : level & over(box);
}

Interval Sweep::meeting(const Segment& other) const {
  const Fix& a = segment_.from;
  const Fix& b = other.from;
  const double rise = b.position.height - a.position.height;
  const double wait = b.time - a.time;
  const std::array demands{
      Slab{segment_.to.position.height - a.position.height, b.position.height - other.to.position.height,
           Interval{rise - other.below() - segment_.above(), rise + other.above() + segment_.below()}.grown(
               kVerticalSlack)},
      Slab{segment_.to.time - a.time, b.time - other.to.time,
           Interval{wait, wait}.grown(segment_.margins.time + other.margins.time + kTimeSlack)},
  };
  return whileNear(move_, moveBetween(b.position, other.to.position),
                   segment_.margins.horizontal + other.margins.horizontal + kHorizontalSlack,
                   std::span(demands).first(segment_.isTimed && other.isTimed ? 2 : 1));
}

}  // namespace bdg
