#include "flight/terrain.h"

#include <glm/common.hpp>

#include "base/sort.h"

namespace bdg {
namespace {

/// Metres. A route at just its clearance keeps it.
constexpr double kSlack = 1e-6;
/// Metres by which a leg may drift and still be vertical, or stand in the ground and still be on it.
constexpr double kDrift = 0.1;
/// Segments whose ground is fetched at once.
constexpr size_t kLookAhead = 512;

/// A segment in ticks, at the turn of the Earth on which it starts.
struct Line {
  Line(const Fix& from, const Fix& to)
      : start(std::remainder(from.position.lon, 360) * kDegree, from.position.lat * kDegree),
        change((to.position.lon - from.position.lon) * kDegree, (to.position.lat - from.position.lat) * kDegree) {}

  [[nodiscard]] glm::dvec2 at(double share) const { return start + share * change; }
  [[nodiscard]] Box areaOf(const Interval& shares = kThroughout) const {
    const glm::i64vec2 low(glm::floor(glm::min(at(shares.low), at(shares.high))));
    const glm::i64vec2 high(glm::floor(glm::max(at(shares.low), at(shares.high))));
    return {{low, 0}, {high + Int{1}, 1}};
  }

  glm::dvec2 start, change;
};

/// Whether the surface under the first segment is there. If not, that under the next few is wanted too.
bool requestAhead(std::span<const Fix> fixes, const HeightField& surface) {
  SurfaceStore& store = *surface.store();
  if (store.requestOver(Line(fixes[0], fixes[1]).areaOf())) return true;
  for (size_t i = 2; i < std::min(fixes.size(), kLookAhead) && store.wanted() < SurfaceStore::kMostWanted; ++i) {
    store.requestOver(Line(fixes[i - 1], fixes[i]).areaOf());
  }
  return false;
}

/// The greatest value of the parabola through three that are evenly spaced, between the outer two.
double peakThrough(double first, double middle, double last) {
  const double bend = 2 * middle - first - last;
  const double slope = (last - first) / 2;
  return bend > std::abs(slope) ? middle + slope * slope / (2 * bend) : std::max(first, last);
}

/// How far a surface may lie above a chord. Within one square, its two bounds along a line are parabolas.
Interval strayFrom(const HeightField& surface, const Line& line, double startHeight, double endHeight,
                   std::vector<double>& cuts) {
  cuts.assign({0, 1});
  const auto spacing = static_cast<double>(surface.spacing());
  for (const int axis : {0, 1}) {
    const Interval sides = Interval::around(line.start[axis], line.at(1)[axis]);
    for (auto next = static_cast<Int>(std::floor(sides.low / spacing)) + 1;
         static_cast<double>(next) * spacing < sides.high; ++next) {
      cuts.push_back((static_cast<double>(next) * spacing - line.start[axis]) / line.change[axis]);
    }
  }
  sortBy(cuts);
  Interval found{0, 0};
  for (size_t i = 1; i < cuts.size(); ++i) {
    const auto at = [&](double part) {
      const double share = std::lerp(cuts[i - 1], cuts[i], part);
      const Interval heights = surface.bounded(surface.at(line.at(share)));
      const double chord = std::lerp(startHeight, endHeight, share);
      return Interval{heights.low - chord, heights.high - chord};
    };
    const std::array three{at(1e-6), at(0.5), at(1 - 1e-6)};
    found = found | Interval{-peakThrough(-three[0].low, -three[1].low, -three[2].low),
                             peakThrough(three[0].high, three[1].high, three[2].high)};
  }
  return found;
}

Interval whileBelow(double from, double to, double height) {
  return whileWithin(from, to, {kUnknown.low, height - kSlack});
}

/// The segments from `first` up to `end` are those between the vertical legs at a route's two ends.
std::pair<size_t, size_t> cruiseOf(std::span<const Fix> fixes) {
  const auto lastAtStart = std::ranges::upper_bound(fixes, kDrift, {}, &Fix::distance) - 1;
  const auto firstAtEnd = std::ranges::lower_bound(fixes, fixes.back().distance - kDrift, {}, &Fix::distance);
  if (lastAtStart + 1 == fixes.end()) {
    const bool hovers = fixes[0].given == fixes[1].given && fixes.back().given == fixes[fixes.size() - 2].given &&
                        fixes[0].given == fixes.back().given;
    return {0, hovers ? fixes.size() : 0};
  }
  return {lastAtStart->given != fixes.front().given ? lastAtStart - fixes.begin() : 0,
          firstAtEnd->given != fixes.back().given ? firstAtEnd - fixes.begin() : std::ssize(fixes)};
}

}  // namespace

Steps liftOnto(std::span<Fix> fixes, Datum datum) {
  for (Fix& fix : fixes) {
    fix.position.height = fix.given + datum.offset;
    co_yield 1;
  }
  if (datum.surface == nullptr) co_return;

  const HeightField& surface = *datum.surface;
  const auto heightAt = [&](glm::dvec2 place) {
    const Interval heights = surface.bounded(surface.at(place));
    return (heights.low + heights.high) / 2;
  };
  std::vector<double> cuts;
  double startHeight = 0;
  for (size_t i = 0; i + 1 < fixes.size(); ++i) {
    while (!requestAhead(fixes.subspan(i), surface)) co_yield Steps::kCostOfStep;
    const Line line(fixes[i], fixes[i + 1]);
    if (i == 0) fixes[0].position.height += startHeight = heightAt(line.start);
    const double endHeight = heightAt(line.at(1));
    const Interval stray = strayFrom(surface, line, startHeight, endHeight, cuts);
    fixes[i].dip = static_cast<float>(-stray.low);
    fixes[i].bulge = static_cast<float>(stray.high);
    fixes[i + 1].position.height += startHeight = endHeight;
    co_yield 40 * static_cast<double>(cuts.size());
  }
}

Steps findGroundContacts(const IndexedRoute& route, const Surfaces& surfaces,
                         std::function<void(uint32_t, const Interval&)> found) {
  const std::span<const Fix> fixes = route.route().fixes;
  const Datum ground = surfaces.datumOf(Reference::Ground);
  const Datum own = surfaces.datumOf(route.route().reference);
  const auto [first, end] = cruiseOf(fixes);
  std::vector<Interval> waiting;
  for (uint32_t i = 0; i < route.size(); ++i) {
    const bool isVertical = i < first || i >= end;
    const double least = isVertical ? -kDrift : route.route().clearance;
    const Fix& from = fixes[i];
    const Fix& to = fixes[i + 1];
    const auto whileUnder = [&](double height) {
      return whileBelow(from.position.height - from.dip, to.position.height - from.dip, ground.offset + height + least);
    };
    const auto report = [&](const Interval& shares) {
      if (!shares.empty()) found(i, shares);
    };
    co_yield 10;
    if (own.surface == ground.surface) {
      report(whileBelow(from.given, to.given, ground.offset - own.offset + least));
      continue;
    }
    if (ground.surface == nullptr) {
      report(whileUnder(0));
      continue;
    }

    const HeightField& surface = *ground.surface;
    if (whileUnder(surface.possible().high).empty()) continue;
    while (!requestAhead(fixes.subspan(i), surface)) co_yield Steps::kCostOfStep;
    const Line line(from, to);
    if (isVertical) {
      // The aircraft stands on the true ground, which may be the lowest that the samples allow.
      report(whileUnder(surface.bounded(surface.at(line.start)).low));
      continue;
    }
    for (waiting.assign({kThroughout}); !waiting.empty();) {
      const Interval shares = waiting.back();
      waiting.pop_back();
      const Box area = line.areaOf(shares);
      const Interval heights = surface.bounded(surface.over(area));
      const Interval maybe = whileUnder(heights.high) & shares;
      if (!maybe.empty() && (std::max(area.size().x, area.size().y) <= surface.patchSize() ||
                             maybe == (whileUnder(heights.low) & shares))) {
        report(maybe);
      } else if (!maybe.empty()) {
        const double middle = (shares.low + shares.high) / 2;
        waiting.insert(waiting.end(), {{middle, shares.high}, {shares.low, middle}});
      }
      co_yield 50;
    }
  }
}

}  // namespace bdg
