// The distance to a combined volume.

#include "query/distance.h"
#include "volume/combined.h"
#include "volume/limits.h"

namespace bdg {

void DistanceSearch::toCombined(const CombinedVolume& combined) {
  // Its members come in no order, so the search starts near. Its corridors count whole.
  const auto nearestOf = [&](Operand operand, double most) {
    DistanceSearch inner = *this;
    inner.time_.reset();
    inner.hasFound_ = false;
    for (double radius = 0; !inner.hasFound_ && radius < most;) {
      inner.radius_ = radius = std::min(most, 20 + 3 * radius);
      const Box near = inner.reach();
      combined.search(
          operand, near,
          [&](const Box& extent, const Box& moved) { return to(extent + (near.low - moved.low)) < inner.radius_; },
          [&](const Volume& member, const Box& /*moved*/) { inner.approach(member); });
    }
    return inner.radius_;
  };
  double atLeast = nearestOf(Operand::Include, radius_);
  if (combined.isRestricted() && atLeast < radius_) atLeast = std::max(atLeast, nearestOf(Operand::Within, radius_));
  if (atLeast >= radius_) return;
  const double beyond = atLeast + toleranceAt(atLeast);
  if (!combined.isRestricted() && nearestOf(Operand::Exclude, beyond) >= beyond) return offer(atLeast);

  const Box box = reach() & combined.extent();
  if (!combined.bounds().contains(box)) return offer(atLeast);  // Above the ceiling or in a polar cap.
  toParts(combined, box, atLeast);
}

void DistanceSearch::toParts(const CombinedVolume& combined, const Box& box, double atLeast) {
  if (box.empty() || std::max(to(box), atLeast) >= radius_) return;
  const std::optional<Part> part = combined.partIn(box);
  const double least = part ? std::max(to(part->bounds), atLeast) : kUnlimited;
  if (least >= radius_ || combined.cancelsOutIn(part->bounds)) return;
  const glm::dvec3 size = glm::dvec3(part->bounds.size()) * scale_;
  if (part->isSolid || glm::length(size) <= 2 * toleranceAt(least)) return offer(least);
  const int axis = size.z > std::max(size.x, size.y) ? 2 : static_cast<int>(size.y > size.x);
  auto [first, second] = halvesAlong(part->bounds, axis);
  if (to(second) < to(first)) std::swap(first, second);
  toParts(combined, first, atLeast);
  toParts(combined, second, atLeast);
}

}  // namespace bdg
