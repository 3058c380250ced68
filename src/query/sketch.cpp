#include "query/sketch.h"

#include <bit>
#include <map>

#include "airspace/member_times.h"
#include "polygon/union.h"
#include "query/window_walk.h"
#include "volume/prism.h"

namespace bdg {
namespace {

constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
constexpr Int kFewestColumns = 32, kMostColumns = 1024, kLayers = 32;
/// A lattice with this many spans is not halved again.
constexpr size_t kEnoughSpans = 512;

/// A power of two, so that its lines are those of the fine levels.
Int stepFor(Int length, Int count) { return static_cast<Int>(std::bit_ceil<uint64_t>(ceilDiv(length, count))); }

Rings ringsOf(const Outline& outline) {
  Rings rings;
  outline.searchEdges([](const Rect&) { return true; },
                      [&](const Point& from, const Point& to) {
                        if (rings.openRing().empty()) rings.add(from);
                        rings.add(to);
                        if (to == rings.openRing().front()) rings.endRing(0);
                      });
  return rings;
}

void addRectangle(Rings& parts, const Box& ticks) {
  const auto [low, high] = Rect::under(ticks);
  for (const Point& corner : {low, Point(high.x, low.y), high, Point(low.x, high.y), low}) parts.add(corner);
  parts.endRing(static_cast<uint32_t>(parts.rings.size()));
}

/// Doubled, and above 0 if it runs anticlockwise.
Wide areaOf(std::span<const Point> ring) {
  Wide area = 0;
  for (size_t i = 2; i < ring.size(); ++i) area += exactCross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return area;
}

bool encloses(std::span<const Point> ring, const Point& point) {
  bool isInside = false;
  for (size_t i = 1; i < ring.size(); ++i) {
    const bool rises = ring[i].y > point.y;
    if (rises != (ring[i - 1].y > point.y) && (sideOf(ring[i - 1], ring[i], point) > 0) == rises) isInside = !isInside;
  }
  return isInside;
}

}  // namespace

Steps Sketch::run() {
  if (const auto* prism = dynamic_cast<const Prism*>(volume_.get())) {
    const Rings region = ringsOf(*prism->outline());
    co_yield addLayer(region, kNone, kNone);
    co_return;
  }
  // Solids take the place of the zone, and cannot say that a member permits only at times.
  if (isLayered_) reliableDuring(*volume_, {}, volume_);
  Spans spans;
  Int3 step;
  if (!volume_->bounds().empty()) co_yield cover(spans, step);

  std::map<std::pair<Int, Int>, Rings> layers;
  for (const Span& span : spans) {
    addRectangle(layers[isLayered_ ? std::pair(span.z0, span.z1) : std::pair<Int, Int>()], span.cells() * step);
    co_yield 50;
  }
  const Box bounds = volume_->bounds();
  for (auto& [range, parts] : layers) {
    co_yield unite(parts);
    const Int bottom = std::max(range.first * step.z, bounds.low.z);
    const Int top = std::min(range.second * step.z, bounds.high.z);
    const double highest = top == bounds.high.z && volume_->isUnlimited() ? kUnlimited : toHeight(top);
    co_yield addLayer(parts, isLayered_ ? toHeight(bottom) : kNone, isLayered_ ? highest : kNone);
  }
}

Steps Sketch::cover(Spans& spans, Int3& step) const {
  const Box bounds = volume_->bounds();
  const Int3 size = bounds.size();
  for (Int columns = kFewestColumns; columns <= kMostColumns && spans.size() < kEnoughSpans; columns *= 2) {
    const Int side = stepFor(std::max(size.x, size.y), columns);
    // Under an unlimited top, or among hills, only thin layers show a floor or fit inside a band.
    step = {side, side, std::min(stepFor(size.z, kLayers), side)};
    spans.clear();
    for (WindowWalk walk(*volume_, step); !walk.isDone(); co_yield walk.cost()) {
      const std::optional<Window> window = walk.next();
      if (!window) continue;
      const Spans found = volume_->cover(*window, volume_->containment());
      spans.insert(spans.end(), found.begin(), found.end());
    }
  }
}

Steps Sketch::addLayer(const Rings& region, double bottom, double top) {
  // Of those that enclose a hole, the smallest is its own.
  std::multimap<Wide, std::vector<Ring>> polygons;
  std::vector<Ring> holes;
  for (const Ring& ring : region.rings) {
    const Wide area = areaOf(region.pointsOf(ring));
    if (area > 0) polygons.emplace(area, std::vector{ring});
    if (area < 0) holes.push_back(ring);
    co_yield ring.last - ring.first;
  }
  for (const Ring& hole : holes) {
    const Point point = Rect::around(region.points[hole.first], region.points[hole.first + 1]).centre();
    for (auto each = polygons.upper_bound(-areaOf(region.pointsOf(hole))); each != polygons.end(); ++each) {
      const std::span<const Point> outer = region.pointsOf(each->second.front());
      co_yield static_cast<double>(outer.size());
      if (!encloses(outer, point)) continue;
      each->second.push_back(hole);
      break;
    }
  }

  numbers_.insert(numbers_.end(), {bottom, top, static_cast<double>(polygons.size())});
  for (const auto& [area, rings] : polygons) {
    numbers_.push_back(static_cast<double>(rings.size()));
    for (const Ring& ring : rings) {
      co_yield addRing(region.pointsOf(ring));
    }
  }
}

/// Without the vertices at which it goes straight on.
Steps Sketch::addRing(std::span<const Point> ring) {
  const size_t start = numbers_.size();
  numbers_.push_back(0);
  for (size_t i = 0; i < ring.size(); ++i) {
    if (i > 0 && i + 1 < ring.size() && sideOf(ring[i - 1], ring[i], ring[i + 1]) == 0) continue;
    numbers_.insert(numbers_.end(), {unitsToDegrees(ring[i].x), unitsToDegrees(ring[i].y)});
    ++numbers_[start];
    co_yield 4;
  }
}

}  // namespace bdg
