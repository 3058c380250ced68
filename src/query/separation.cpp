// Compiled for speed.
#include "query/separation.h"

#include "base/error.h"
#include "base/intervals.h"
#include "base/sort.h"
#include "code/turns.h"

namespace bdg {
namespace {

/// An aircraft's shadow on the ellipsoid, as it moves along the plane that touches there, and its height.
struct Motion {
  Vec3 place, velocity, up;
  double height, climb;
  double strayPerSecondSquared;  ///< In metres. A steady heading leaves the straight line by no more.
};

Motion motionOf(const Aircraft& aircraft) {
  const auto& [lon, lat, height] = aircraft.position;
  const glm::dvec2 meridian = unitCircle(lon);
  const Parallel parallel(lat);
  const Vec3 up = revolve(parallel.normal, meridian);
  const Vec3 east(-meridian.y, meridian.x, 0);
  const glm::dvec2 speed = glm::dvec2(aircraft.velocity) / (1 + height / kEquatorialRadius);
  return {revolve(parallel.surface, meridian),
          speed.x * east + speed.y * glm::cross(up, east),
          up,
          height,
          aircraft.velocity.z,
          std::abs(speed.x) * glm::length(speed) / aircraft.toPole / 2};
}

bool loseSeparation(const Motion& a, const Motion& b, const Separation& separation, double seconds) {
  const double above = a.height - b.height;
  const double climb = (a.climb - b.climb) * seconds;
  if (std::min(above, above + climb) >= separation.vertical || std::max(above, above + climb) <= -separation.vertical)
    return false;
  const Interval shares = whileWithin(above, above + climb, {-separation.vertical, separation.vertical});

  const Vec3 gap = a.place - b.place;
  const Vec3 change = (a.velocity - b.velocity) * seconds;
  const double closing = glm::dot(change, change);
  const double share = std::clamp(closing > 0 ? -glm::dot(gap, change) / closing : 0, shares.low, shares.high);
  const Vec3 least = gap + share * change;
  const double rise = glm::dot(least, a.up);
  const double reach = separation.horizontal +
                       (a.strayPerSecondSquared + b.strayPerSecondSquared) * (share * seconds) * (share * seconds);
  return glm::dot(least, least) - rise * rise < reach * reach;
}

}  // namespace

Steps findPairs(std::span<const Aircraft> fleet, Separation separation, double seconds, std::vector<uint32_t>& pairs) {
  std::vector<CoarseBox> boxes;
  boxes.reserve(fleet.size());
  for (const Aircraft& aircraft : fleet) {
    const double way = glm::length(glm::dvec2(aircraft.velocity)) * seconds;
    const double aside = separation.horizontal / 2 * (1 + std::abs(aircraft.position.height) / kPolarRadius) +
                         2 * way * std::min(way / aircraft.toPole + way / kPolarRadius, 1.0);
    boxes.push_back(CoarseBox::around(
        boxAround(aircraft.position, aircraft.after(seconds), aircraft.degreesWithin(aside), separation.vertical / 2)));
    co_yield 10;
  }
  PackedTreeBuilder builder(std::move(boxes));
  while (!builder.advance()) co_yield static_cast<double>(fleet.size());
  const PackedTree tree = builder.take();
  std::vector<Motion> motions;
  motions.reserve(fleet.size());
  std::vector<uint32_t> items(fleet.size());
  for (uint32_t item = 0; item < fleet.size(); ++item) {
    motions.push_back(motionOf(fleet[builder.order(item)]));
    items[builder.order(item)] = item;
    co_yield 10;
  }

  std::vector<uint32_t> partners;
  for (uint32_t index = 0; index < fleet.size(); ++index) {
    double cost = 30;
    partners.clear();
    forEachTurn(tree.boxOf(items[index]).ticks(), tree.bounds().ticks(), [&](const Box& moved) {
      const CoarseBox box = CoarseBox::around(moved);
      tree.search([&](const PackedTree::Node& node, uint32_t) { return node.overlapping<3>(box); },
                  [&](uint32_t item) {
                    cost += 2;
                    if (builder.order(item) > index &&
                        loseSeparation(motions[items[index]], motions[item], separation, seconds)) {
                      partners.push_back(builder.order(item));
                    }
                  });
    });
    sortBy(partners);
    for (size_t i = 0; i < partners.size(); ++i) {
      if (i == 0 || partners[i] != partners[i - 1]) pairs.insert(pairs.end(), {index, partners[i]});
    }
    if (pairs.size() > 2 * kMostPairs)
      fail("too-large", Unsaid{"what", "pairs"}, "More than ", Named{"limit", kMostPairs},
           " pairs of aircraft are too close.");
    co_yield cost + 10.0 * static_cast<double>(partners.size());
  }
}

}  // namespace bdg
