#include "flight/indexed_route.h"

#include "base/error.h"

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

Fix Segment::at(double share) const {
  const Position& a = from.position;
  const Position& b = to.position;
  Position place = share == 1 ? b : a;
  if (share > 0 && share < 1 && to.distance > from.distance) {
    place = toPosition(glm::mix(toEarthFixed({a.lon, a.lat, 0}), toEarthFixed({b.lon, b.lat, 0}), share));
  }
  return {{std::remainder(place.lon, 360), place.lat, std::lerp(a.height, b.height, share)},
          std::lerp(from.distance, to.distance, share),
          std::lerp(from.time, to.time, share)};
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

IndexedRoute::IndexedRoute(Route course) : course_(std::move(course)) {
  reaches_.reserve(course_.fixes.size() - 1);
  for (size_t i = 0; i + 1 < course_.fixes.size(); ++i) {
    for (const double height : {segment(i).heights().low, segment(i).heights().high}) {
      checkHeight(height, "With its vertical margin, the route's height");
    }
    reaches_.push_back(segment(i).reach());
  }
  tree_ = BoxTree(reaches_);
}

std::vector<uint32_t> IndexedRoute::near(const Box& box) const {
  std::vector<uint32_t> found;
  tree_.search([&](uint32_t node) { return overlapsAtAnyTurn(tree_.nodes()[node].bounds, box); },
               [&](uint32_t index) { found.push_back(index); });
  return found;
}

std::vector<uint32_t> IndexedRoute::near(const Box& box, const Interval& period) const {
  const std::vector<Fix>& fixes = course_.fixes;
  const auto [start, end] = period.grown(course_.margins.time);
  const size_t first =
      std::ranges::lower_bound(fixes.begin() + 1, fixes.end(), start, {}, &Fix::time) - fixes.begin() - 1;
  const size_t last = std::ranges::upper_bound(fixes.begin(), fixes.end() - 1, end, {}, &Fix::time) - fixes.begin();

  // Few pieces are quicker to go through than the tree, which in a coarse cell finds thousands.
  constexpr size_t kFewPieces = 256;
  std::vector<uint32_t> found;
  if (last > first + kFewPieces) {
    found = near(box);
    std::erase_if(found, [&](uint32_t index) { return index < first || index >= last; });
    return found;
  }
  for (size_t index = first; index < last; ++index) {
    if (overlapsAtAnyTurn(reaches_[index], box)) found.push_back(index);
  }
  return found;
}

void IndexedRoute::write(ByteWriter& out) const {
  out.write(course_.fixes);
  out.write(course_.margins);
  out.write(course_.isTimed);
}

IndexedRoute IndexedRoute::read(ByteReader& in) {
  return IndexedRoute({in.readVector<Fix>(), in.read<Margins>(), in.read<bool>()});
}

}  // namespace bdg
