#include "flight/segment.h"

namespace bdg {
namespace {

Interval passed(double from, double to, const Interval& shares) {
  return Interval::around(std::lerp(from, to, shares.low), std::lerp(from, to, shares.high));
}

glm::dvec2 metresPerDegree(double lat) {
  const glm::dvec2 normal = unitCircle(lat);
  const double flatness = 1 - kEccentricitySquared * normal.y * normal.y;
  return kRadiansPerDegree * kEquatorialRadius / std::sqrt(flatness) *
         glm::dvec2(normal.x, (1 - kEccentricitySquared) / flatness);
}

}  // namespace

Segment Segment::aboveReference() const {
  Segment copy = *this;
  copy.from.position.height = from.given;
  copy.to.position.height = to.given;
  copy.from.dip = copy.from.bulge = 0;
  return copy;
}

Fix Segment::at(double share) const {
  const Position& a = from.position;
  const Position& b = to.position;
  Position place = share == 1 ? b : a;
  if (share > 0 && share < 1 && to.distance > from.distance) {
    place = toPosition(glm::mix(toEarthFixed({a.lon, a.lat, 0}), toEarthFixed({b.lon, b.lat, 0}), share));
  }
  return {{std::remainder(place.lon, 360), place.lat, std::lerp(a.height, b.height, share)},
          std::lerp(from.distance, to.distance, share),
          std::lerp(from.time, to.time, share),
          std::lerp(from.given, to.given, share)};
}

Interval Segment::heights(const Interval& shares) const {
  const Interval line = passed(from.position.height, to.position.height, shares);
  return {line.low - below(), line.high + above()};
}

Interval Segment::period(const Interval& shares) const {
  return passed(from.time, to.time, shares).grown(margins.time);
}

Interval Segment::whileAt(const Interval& range) const {
  return whileWithin(from.position.height, to.position.height, {range.low - above(), range.high + below()});
}

Intervals Segment::during(const Intervals& periods) const {
  Intervals shares;
  for (const Interval& each : periods) shares.add(whileWithin(from.time, to.time, each.grown(margins.time)));
  return shares;
}

std::pair<glm::dvec2, glm::dvec2> Segment::scales() const {
  const double spread = (margins.horizontal + 2 * kStray) / metresPerDegree(0).y;
  const Interval lats = Interval::around(from.position.lat, to.position.lat).grown(spread) & Interval{-90, 90};
  const glm::dvec2 poleward = metresPerDegree(std::max(-lats.low, lats.high));
  const glm::dvec2 equatorward = metresPerDegree(std::clamp(0.0, lats.low, lats.high));
  return {glm::min(poleward, equatorward), glm::max(poleward, equatorward)};
}

Box Segment::reach() const {
  const glm::dvec2 radii = (margins.horizontal + 2 * kStray) / scales().first;
  Interval lons = Interval::around(from.position.lon, to.position.lon).grown(radii.x);
  if (lons.high - lons.low > 360) lons = {from.position.lon - 180, from.position.lon + 180};
  const Interval lats = Interval::around(from.position.lat, to.position.lat).grown(radii.y) & Interval{-90, 90};
  const Int3 low(std::floor(lons.low * kDegree), std::floor(lats.low * kDegree), heightTick(heights().low));
  const Int3 high(std::floor(lons.high * kDegree), std::floor(lats.high * kDegree), heightTick(heights().high));
  return {low - Int{1}, high + Int{2}};
}

}  // namespace bdg
