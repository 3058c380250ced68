// Compiled for speed.

#include "plan/obstacle.h"

#include <typeinfo>

#include "airspace/member_times.h"
#include "base/sort.h"

namespace bdg::plan {
namespace {

/// Far quicker than `dynamic_cast`.
template <class Final>
const Final* exactly(const Volume& volume) {
  return typeid(volume) == typeid(Final) ? static_cast<const Final*>(&volume) : nullptr;
}

/// How near some edges come to a square. They are given in metres from its centre.
struct Nearness {
  void add(glm::dvec2 a, glm::dvec2 b) {
    const glm::dvec2 way = b - a;
    const glm::dvec2 nearest = a + way * std::clamp(-glm::dot(a, way) / (glm::dot(way, way) + 1e-30), 0.0, 1.0);
    const double distance = glm::length(nearest);
    least = std::min(least, distance);
    // The whole edge lies beyond the line through its nearest point, square to the way there.
    touches |= distance * (distance - margin) <= glm::dot(glm::abs(nearest), half);
  }

  glm::dvec2 half;
  double margin;
  double least = kUnlimited;  ///< From the centre.
  bool touches = false;
};

}  // namespace

bool isPermanent(const Volume& volume, const Schedule& schedule, const Interval& period) {
  if (period.empty() || schedule.windows.empty()) return true;
  return schedule.activeIn(period).covers(Intervals(period)) && asMoving(volume) == nullptr;
}

const TimedZone* ObstacleFinder::timesOf(const Zone& zone) const {
  const ZoneHandle handle = zone.volume->role() == Role::KeepIn ? kNoZone : zone.handle;
  const auto found = std::ranges::find(stage_.timedZones, handle, &TimedZone::zone);
  return found == stage_.timedZones.end() ? nullptr : &*found;
}

bool ObstacleFinder::find(const Box& box, size_t most, std::vector<const Obstacle*>& found) {
  zones_.clear();
  stage_.airspace.index().search(
      [&](const Box& bounds) { return zones_.size() <= most && overlapsAtAnyTurn(box, bounds); },
      [&](const ZoneRef& zone) {
        if (zone->schedule.windows.empty() || zone->volume->role() == Role::KeepIn || timesOf(*zone) != nullptr ||
            isPermanent(*zone->volume, zone->schedule, stage_.horizon)) {
          zones_.push_back(zone->handle);
        }
      });
  if (zones_.size() > most) return false;

  // The filter is the caller's code, which may change the airspace.
  for (const ZoneHandle handle : zones_) {
    const ZoneRef zone = stage_.request.counts(handle) ? stage_.airspace.find(handle) : nullptr;
    if (!zone) continue;
    VolumeRef reliable = zone->volume;
    const Volume& volume = reliableDuring(*zone->volume, stage_.horizon, reliable);
    const bool isScheduled = !zone->schedule.windows.empty();
    if (isScheduled) stage_.scheduled = handle;
    const Box extent = volume.extent();
    forEachTurn(extent, box, [&](const Box& moved) {
      obstacles_.push_back({reliable, isScheduled ? zone : nullptr, exactly<Prism>(volume), exactly<Corridor>(volume),
                            isScheduled ? timesOf(*zone) : nullptr, moved, extent.low.x - moved.low.x});
      found.push_back(&obstacles_.back());
    });
  }
  // What is under a taller one need not be looked at.
  sortBy(found, [](const Obstacle* obstacle) { return -obstacle->extent.high.z; });
  return true;
}

SquareReach::SquareReach(const TileKey& square, double horizontalMargin, glm::dvec2 leastScale)
    : key(square),
      margin(horizontalMargin),
      scale(leastScale),
      centre(Place(square.x, square.y) + static_cast<double>(square.size()) / 2),
      half(scale * (static_cast<double>(square.size()) / 2)),
      radius(glm::length(half)) {}

Box SquareReach::areaWithin(double metres) const {
  const Int3 ticks(metres / scale.x + 1, metres / scale.y + 1, 0);
  return {key.box().low - ticks, key.box().high + ticks};
}

Contact SquareReach::contactWith(const Obstacle& prism, double more) const {
  const Outline& outline = *prism.prism->outline();
  const Rect window = Rect::under(areaWithin(margin + more) + Int3(prism.shift, 0, 0));
  if (!outline.bounds().passesInside(window)) return Contact::Nowhere;
  if (radius > 2 * margin && window.contains(outline.bounds())) return Contact::Somewhere;

  const Point middle = window.centre();
  const glm::dvec2 metres = scale / double{kUnitsPerTick};
  // Once an edge is this near the centre, no other changes the answer.
  const double decisive = std::abs(margin - radius);
  Nearness edges{half, margin + more};
  outline.searchEdges([&](const Rect& bounds) { return edges.least >= decisive && bounds.passesInside(window); },
                      [&](const Point& from, const Point& to) {
                        edges.add(glm::dvec2(from - middle) * metres, glm::dvec2(to - middle) * metres);
                      });
  const bool isKeepOut = prism.volume->role() == Role::KeepOut;
  if (edges.least < decisive) return isKeepOut && margin > radius ? Contact::Everywhere : Contact::Somewhere;
  if (!outline.bounds().contains({middle, middle}) || !outline.covers(middle)) {
    return edges.touches ? Contact::Somewhere : Contact::Nowhere;
  }
  return isKeepOut || !edges.touches ? Contact::Everywhere : Contact::Somewhere;
}

Contact SquareReach::contactWithCells(const Obstacle& prism, const Int3& step) const {
  constexpr Int kFewRows = 256;
  const Int3 shift(prism.shift, 0, 0);
  const Window near = Window::over(areaWithin(margin) + shift, step);
  const Window whole = Window::over(prism.extent + shift, step);
  const bool isSmall = std::max(whole.cells.size().x, whole.cells.size().y) <= kFewRows;
  if (!isSmall || prism.columns.empty()) {
    prism.columns = scanColumns(*prism.prism->outline(), isSmall ? whole : near, Containment::Overlap);
  }
  Contact contact = Contact::Nowhere;
  auto run = std::ranges::lower_bound(prism.columns, near.cells.low.y, {}, &Run::y);
  for (; run != prism.columns.end() && run->y < near.cells.high.y; ++run) {
    const Box area = Box{{run->x0, run->y, 0}, {run->x1, run->y + 1, 0}} * step + -shift;
    const glm::dvec2 gap = glm::max(Place(area.low) - centre, centre - Place(area.high)) * scale;
    if (glm::length(glm::max(gap + half, 0.0)) <= margin) return Contact::Everywhere;
    if (glm::length(glm::max(gap - half, 0.0)) <= margin) contact = Contact::Somewhere;
  }
  return contact;
}

Contact SquareReach::contactWith(Place a, Place b, double more) const {
  Nearness edge{half, margin + more};
  edge.add((a - centre) * scale, (b - centre) * scale);
  if (!edge.touches) return Contact::Nowhere;
  return edge.least + radius <= edge.margin ? Contact::Everywhere : Contact::Somewhere;
}

bool SquareReach::touches(const Box& area) const {
  const Place nearest = glm::clamp(centre, Place(area.low), Place(area.high));
  return glm::length(glm::max(glm::abs(nearest - centre) * scale - half, 0.0)) <= margin;
}

}  // namespace bdg::plan
