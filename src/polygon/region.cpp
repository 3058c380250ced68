#include "polygon/region.h"

#include "base/error.h"
#include "polygon/buffer.h"
#include "polygon/curve.h"
#include "polygon/enclosure.h"
#include "polygon/nesting.h"
#include "polygon/overlay.h"
#include "polygon/seam.h"
#include "polygon/union.h"

namespace bdg {
namespace {

/// Moves rings that are all of part 0 to the end of others, as the next part.
Steps movePart(Rings& from, Rings& to, uint32_t part) {
  if (part == 0) {
    std::swap(from, to);
  } else {
    co_yield to.addPart(from, part);
  }
  from = {};
}

class RegionFinder {
 public:
  RegionFinder(const Footprint& footprint, double& progress)
      : footprint_(footprint),
        isPolygonal_(footprint.kind == Footprint::Kind::Polygons),
        errsLarger_(footprint.bias == Bias::Larger),
        progress_(progress) {}

  bool isAmbiguous = false;

  Steps run(Rings& region) {
    Rings given;
    Rings margins;
    co_yield read(given, margins);
    if (isPolygonal_) co_yield fillPolygons(given, region);
    progress_ = 0.6;
    if (footprint_.radius > 0 && isPolygonal_ && !errsLarger_) {
      // Only the edges that are beyond doubt may grow.
      for (const Ring& ring : region.rings) co_yield addBuffer(margins, region.pointsOf(ring), reach());
    }
    if (!margins.empty()) {
      co_yield margins.addPart(region, margins.rings.back().part + 1);
      region = std::move(margins);
      co_yield gather(region, isWorldwide_);
      co_yield unite(region);
      if (isWorldwide_) co_yield clipToWorld(region);
    }
    if (region.empty()) {
      fail("invalid-geometry", Unsaid{"problem", "no-area"},
           "The polygon has no area: its positions all lie on one line",
           errsLarger_ ? "." : ", or its rings lie on one another.");
    }
    if (region.bounds.low.x >= kUnitsPerTurn / 2) co_yield gather(region, isWorldwide_);
  }

 private:
  /// The edges for a geodesic stray to both sides of it. To err larger, margins then take in what they leave out. To
  /// err smaller, they follow it as closely as it is known, and so leave no gap to a neighbour that shares it.
  [[nodiscard]] double geodesicTolerance() const {
    return errsLarger_ || footprint_.radius > 0 ? 0.01 : kGeodesicError;
  }

  [[nodiscard]] Reach reach() const {
    return {footprint_.radius, footprint_.bias, footprint_.geodesic ? geodesicTolerance() : 0};
  }

  /// Each ring becomes a part, numbered as in the footprint.
  Steps read(Rings& rings, Rings& margins) {
    const std::array<uint32_t, 1> onePosition{1};
    const std::span<const uint32_t> sizes =
        footprint_.kind == Footprint::Kind::Centre ? onePosition : footprint_.ringSizes;
    co_yield rings.reserve(footprint_.lonLat.size() / 2);
    std::span<const double> rest = footprint_.lonLat;
    for (uint32_t index = 0; index < sizes.size(); rest = rest.subspan(size_t{2} * sizes[index++])) {
      if (const uint32_t least = isPolygonal_ ? 3 : 1; sizes[index] < least) {
        fail("invalid-geometry", Unsaid{"problem", "too-few"}, isPolygonal_ ? "A ring has " : "A line has ",
             Named{"count", sizes[index]}, " positions, and needs at least ", Named{"least", least}, ".");
      }
      const std::span<const double> lonLat = rest.first(size_t{2} * sizes[index]);
      if (footprint_.geodesic) {
        Rings corners;
        co_yield unroll(lonLat, isPolygonal_, corners);
        co_yield addGeodesics(rings, corners.points, geodesicTolerance());
        if (errsLarger_ && footprint_.radius == 0) co_yield addSleeves(margins, corners.points, geodesicTolerance());
      } else {
        co_yield unroll(lonLat, isPolygonal_, rings);
      }
      if (footprint_.radius > 0 && (errsLarger_ || !isPolygonal_))
        co_yield addBuffer(margins, rings.openRing(), reach());
      if (isPolygonal_) co_yield closeRing(rings);
      rings.endRing(index);
      progress_ = 0.2 * (index + 1) / static_cast<double>(sizes.size());
    }
  }

  Steps fillPolygons(Rings& given, Rings& region) {
    co_yield gather(given, isWorldwide_);
    uint32_t next = 0;
    uint32_t end = 0;
    uint32_t polygons = 0;
    for (const uint32_t size : footprint_.partSizes) {
      end += size;
      Rings polygon;
      Rings doubtful;
      for (uint32_t rings = 0; next < given.rings.size() && given.rings[next].part < end;) {
        Rings ring;
        for (const uint32_t copiesEnd = given.endOfPart(next); next < copiesEnd; ++next) {
          co_yield ring.addRing(given.pointsOf(given.rings[next]), 0);
        }
        co_yield enclose(ring, doubtful);
        if (isWorldwide_) co_yield clipToWorld(ring);
        if (!ring.empty()) co_yield movePart(ring, polygon, rings++);
        progress_ = 0.2 + 0.3 * next / static_cast<double>(given.rings.size());
      }
      co_yield nest(polygon, footprint_.bias, isAmbiguous);
      isAmbiguous |= !doubtful.empty();
      if (!doubtful.empty() && (size > 1 || !errsLarger_)) co_yield settle(polygon, doubtful);
      if (!polygon.empty()) co_yield movePart(polygon, region, polygons++);
      co_yield 100;
    }
    given = {};
    if (polygons > 1) co_yield uniteRegions(region);
  }

  /// What is in doubt is added to a polygon, or taken from it.
  Steps settle(Rings& polygon, Rings& doubtful) const {
    if (!errsLarger_) co_yield doubtful.reverse();
    co_yield doubtful.addPart(polygon, 0);
    co_yield keepWound(doubtful);
    polygon = std::move(doubtful);
    if (isWorldwide_) co_yield clipToWorld(polygon);
  }

  const Footprint& footprint_;
  bool isPolygonal_, errsLarger_;
  bool isWorldwide_ = false;
  double& progress_;
};

}  // namespace

void check(const Footprint& footprint) {
  const bool isPolygonal = footprint.kind == Footprint::Kind::Polygons;
  const double radius = footprint.radius;
  if (!(radius > 0 && radius <= kLargestRadius) && (radius != 0 || !isPolygonal)) {
    fail("invalid-geometry", Unsaid{"problem", "out-of-range"}, "The ", Named{"name", "radius"}, " ",
         Named{"value", radius}, " is not a number of metres above ", Named{"least", 0}, " and up to ",
         Named{"most", kLargestRadius}, ".");
  }
  if (footprint.kind != Footprint::Kind::Centre && footprint.ringSizes.empty()) {
    fail("invalid-geometry", Unsaid{"problem", "no-area"},
         isPolygonal ? "The polygon has no rings." : "The geometry has no lines.");
  }
  const size_t vertices = footprint.lonLat.size() / 2;
  if (const uint32_t most = radius > 0 ? kMostGrownVertices : kMostVertices; vertices > most) {
    fail("too-large", isPolygonal ? "The polygon has " : "The line has ", Named{"count", vertices}, " ",
         Named{"what", "vertices"}, ". The limit is ", Named{"limit", most}, radius > 0 ? " with a radius." : ".");
  }
}

Steps findRegion(const Footprint& footprint, Rings& region, bool& isBiased, double& progress) {
  RegionFinder finder(footprint, progress);
  co_yield finder.run(region);
  isBiased = footprint.radius > 0 || footprint.geodesic || finder.isAmbiguous;
}

}  // namespace bdg
