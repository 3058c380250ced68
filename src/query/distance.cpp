// Compiled for speed.
#include "query/distance.h"

#include <typeinfo>

#include "cells/cell_volume.h"
#include "flight/corridor.h"
#include "volume/combined.h"
#include "volume/prism.h"

namespace bdg {
namespace {

constexpr double kUnit = 1.0 / kUnitsPerTick;

double lengthOf(double across, double up) { return std::sqrt(across * across + up * up); }

double squaredToSegment(const glm::dvec2& from, const glm::dvec2& to) {
  const glm::dvec2 way = to - from;
  const double along = -glm::dot(from, way);
  const double length = glm::dot(way, way);
  const glm::dvec2 nearest = from + way * (std::min(std::max(along, 0.0), length) / (length + 1e-300));
  return glm::dot(nearest, nearest);
}

/// The least value of a convex function, or as much less as it can change in the last bracket of a golden section.
double leastOf(auto&& function, Interval shares, double slope) {
  constexpr double kGolden = std::numbers::phi - 1;
  const auto probe = [&](double share) { return std::pair(share, function(share)); };
  auto low = probe(std::lerp(shares.high, shares.low, kGolden));
  auto high = probe(std::lerp(shares.low, shares.high, kGolden));
  while (slope * (shares.high - shares.low) > 0.01 && low.second > 0) {
    if (low.second <= high.second) {
      shares.high = high.first;
      high = std::exchange(low, probe(std::lerp(shares.high, shares.low, kGolden)));
    } else {
      shares.low = low.first;
      low = std::exchange(high, probe(std::lerp(shares.low, shares.high, kGolden)));
    }
  }
  return std::max(std::min(low.second, high.second) - slope * (shares.high - shares.low), 0.0);
}

}  // namespace

DistanceSearch::DistanceSearch(const Aircraft& aircraft, double range, std::optional<double> time)
    : height_(aircraft.position.height), time_(time) {
  static const double kTicksPerLogarithm = kDegree / std::log1p(kRadiansPerDegree);  // As in `heightTick`.
  ticks_ = {aircraft.position.lon * kDegree, aircraft.position.lat * kDegree,
            std::log1p(height_ / kEquatorialRadius) * kTicksPerLogarithm};
  scale_ = {aircraft.metresPerDegree / double{kDegree},
            std::max(kEquatorialRadius + height_ - 2 * range, 1.0) / kTicksPerLogarithm};
  point_ = Point(glm::dvec2(ticks_) * double{kUnitsPerTick});
  shrink_ = 0.25 / kPolarRadius;
  if (4 * range < aircraft.toPole) {
    shrink_ += 0.25 / aircraft.toPole;
  } else {
    scale_.x *= std::max(1 - 2 * range / aircraft.toPole, 0.0);
  }
  radius_ = onMap(range) + 1e-6;
}

double DistanceSearch::distance() const {
  // A float that is rounded down is still no more.
  return hasFound_ ? std::max(radius_ / (1 + shrink_ * radius_) * (1 - 1e-7) - 1e-6, 0.0) : kUnlimited;
}

Box DistanceSearch::reach() const {
  const glm::dvec3 half = glm::min(radius_ / glm::max(scale_, 1e-12) + 2.0, double{kHalfTurn});
  return {Int3(ticks_ - half), Int3(ticks_ + half)};
}

void DistanceSearch::offer(double distance) {
  hasFound_ |= distance < radius_;
  radius_ = std::min(radius_, distance);
}

glm::dvec2 DistanceSearch::offsetOf(const Point& point) const {
  return glm::dvec2(point - point_) * glm::dvec2(scale_) * kUnit;
}

double DistanceSearch::squaredAcrossTo(const Rect& rect) const {
  const glm::dvec2 offset = offsetOf(glm::clamp(point_, rect.low, rect.high));
  return glm::dot(offset, offset);
}

double DistanceSearch::upTo(double bottom, double top) const {
  return std::max({bottom - height_, height_ - top, 0.0});
}

double DistanceSearch::to(const Box& box) const {
  return lengthOf(std::sqrt(squaredAcrossTo(Rect::under(box))), upTo(toHeight(box.low.z), toHeight(box.high.z)));
}

/// To what the outline holds of a rectangle. It may be any number from `most` up, if it is not less.
double DistanceSearch::acrossTo(const Outline& outline, const Rect& within, double most) const {
  if (const Point nearest = glm::clamp(point_, within.low, within.high);
      (nearest == point_ || !within.contains(outline.bounds())) && outline.covers(nearest)) {
    return glm::length(offsetOf(nearest));
  }
  const bool isWhole = within.contains(outline.bounds());
  const glm::dvec2 low = offsetOf(within.low);
  const glm::dvec2 high = offsetOf(within.high);
  double least = most * most;
  outline.searchEdges(
      [&](const Rect& bounds) {
        return (isWhole || bounds.grown(1).passesInside(within)) && squaredAcrossTo(bounds) < least;
      },
      [&](const Point& from, const Point& to) {
        const glm::dvec2 a = offsetOf(from);
        const glm::dvec2 b = offsetOf(to);
        if (isWhole) return void(least = std::min(least, squaredToSegment(a, b)));
        const Interval in = whileWithin(a.x, b.x, {low.x, high.x}) & whileWithin(a.y, b.y, {low.y, high.y});
        if (!in.empty()) least = std::min(least, squaredToSegment(glm::mix(a, b, in.low), glm::mix(a, b, in.high)));
      });
  return least < most * most ? std::sqrt(least) : kUnlimited;
}

/// Without an outline, the footprint is all of the box's. It is known to be `atLeast` so far across.
void DistanceSearch::toExtruded(const Extrusion& extrusion, const Outline* outline, const Box& footprint,
                                double atLeast) {
  const Rect rect = Rect::under(footprint);
  double across = std::max(std::sqrt(squaredAcrossTo(rect)), atLeast);
  if (across >= radius_) return;
  const auto [somewhere, everywhere] = extrusion.limits().over(footprint);
  const double up = upTo(somewhere.bottom, somewhere.top);
  if (somewhere.empty() || lengthOf(across, up) >= radius_) return;
  if (outline) across = acrossTo(*outline, rect, std::sqrt(radius_ * radius_ - up * up));
  const double least = lengthOf(across, up);
  if (least >= radius_) return;

  const glm::dvec2 size = glm::dvec2(footprint.size()) * glm::dvec2(scale_);
  const double tolerance = toleranceAt(least);
  const double most = everywhere.empty() ? kUnlimited : lengthOf(across, upTo(everywhere.bottom, everywhere.top));
  if (most <= least + (least > 0 ? tolerance : 0) || std::max(size.x, size.y) <= tolerance) return offer(least);
  const int axis = size.x >= size.y ? 0 : 1;
  auto [first, second] = halvesAlong(footprint, axis);
  if (point_[axis] >= second.low[axis] * kUnitsPerTick) std::swap(first, second);
  for (const Box& half : {first, second}) toExtruded(extrusion, outline, half, across);
}

/// With level limits, an outline of a few edges, and the aircraft at its turn of the Earth.
void DistanceSearch::toSmallPrism(const Prism& prism) {
  const HeightRange heights{prism.limits().floor().offset, prism.limits().roof().offset};
  const double up = upTo(heights.bottom, heights.top);
  if (heights.empty() || up >= radius_) return;
  double least = kUnlimited;
  bool isInside = false;
  prism.outline()->searchEdges([](const Rect& /*bounds*/) { return true; },
                               [&](const Point& from, const Point& to) {
                                 const glm::dvec2 a = offsetOf(from);
                                 const glm::dvec2 b = offsetOf(to);
                                 least = std::min(least, squaredToSegment(a, b));
                                 isInside ^= ((a.y > 0) != (b.y > 0)) & ((cross(a, b) > 0) == (b.y > 0));
                               });
  offer(std::sqrt((isInside ? 0 : least) + up * up));
}

void DistanceSearch::toCells(const CellVolume& cells) {
  const std::optional<Extrusion>& extrusion = cells.extrusion();
  cells.tree().walk(reach(), [&](const TreeCell& cell) {
    if (to(cell.bounds) >= radius_) return false;
    if (cell.isSolid && extrusion) toExtruded(*extrusion, nullptr, cell.bounds, 0);
    if (cell.isSolid && !extrusion) offer(to(cell.bounds));
    return !cell.isSolid;
  });
}

void DistanceSearch::toCorridor(const Corridor& corridor) {
  const IndexedRoute& route = corridor.route();
  const bool isTimed = time_ && route.isTimed();
  IndexedRoute::Near near(route, reach(), isTimed ? std::optional(Interval{*time_, *time_}) : std::nullopt);
  while (const std::optional<uint32_t> index = near.next()) {
    const Segment segment = route.segment(*index);
    const Interval shares = isTimed ? segment.during(Intervals({*time_, *time_})).hull() : kThroughout;
    if (shares.empty()) continue;
    const Position& from = segment.from.position;
    const Position& end = segment.to.position;
    const glm::dvec2 perDegree = glm::dvec2(scale_) * double{kDegree};
    const glm::dvec2 start =
        glm::dvec2(std::remainder(from.lon - ticks_.x / kDegree, 360), from.lat - ticks_.y / kDegree) * perDegree;
    const glm::dvec2 way = glm::dvec2(end.lon - from.lon, end.lat - from.lat) * perDegree;
    const double margin = onMap(
        std::min((segment.margins.horizontal + kStray) * (1 + std::max(height_, 0.0) / kPolarRadius), 0.999 / shrink_));
    const Interval heights = segment.heights(shares);
    const double across = std::sqrt(squaredToSegment(start + shares.low * way, start + shares.high * way));
    const double least = lengthOf(std::max(across - margin, 0.0), upTo(heights.low, heights.high));
    if (least >= radius_ || from.height == end.height) {
      offer(least);
      continue;
    }
    const auto distanceAt = [&](double share) {
      const Interval there = segment.heights({share, share});
      return lengthOf(std::max(glm::length(start + share * way) - margin, 0.0), upTo(there.low, there.high));
    };
    offer(std::max(least, leastOf(distanceAt, shares, lengthOf(glm::length(way), end.height - from.height))));
  }
}

void DistanceSearch::measure(const Volume& volume) {
  if (const auto* prism = dynamic_cast<const Prism*>(&volume)) {
    toExtruded(prism->extrusion(), prism->outline().get(), volume.extent(), 0);
  } else if (const auto* cells = dynamic_cast<const CellVolume*>(&volume)) {
    toCells(*cells);
  } else {
    toCombined(*asCombined(volume));
  }
}

bool DistanceSearch::approach(const Volume& volume) {
  const double before = radius_;
  if (typeid(volume) == typeid(Corridor)) {
    toCorridor(static_cast<const Corridor&>(volume));
    return radius_ < before;
  }
  point_.x = static_cast<Int>(ticks_.x * kUnitsPerTick);
  if (typeid(volume) == typeid(Prism) && scale_.x > 0) {
    const auto& prism = static_cast<const Prism&>(volume);
    const Rect& bounds = prism.outline()->bounds();
    if (prism.limits().isLevel() && prism.outline()->isSmall() &&
        std::max(point_.x - bounds.low.x, bounds.high.x - point_.x) < kUnitsPerTurn / 2) {
      toSmallPrism(prism);
      return radius_ < before;
    }
  }
  const double own = ticks_.x;
  const Box near = reach();
  forEachTurn(near, volume.extent(), [&](const Box& moved) {
    ticks_.x = own + static_cast<double>(moved.low.x - near.low.x);
    point_.x = static_cast<Int>(ticks_.x * kUnitsPerTick);
    measure(volume);
  });
  ticks_.x = own;
  return radius_ < before;
}

}  // namespace bdg
