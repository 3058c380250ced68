// What the keep-in zones leave of a column.

#include "flight/leaving.h"
#include "plan/column.h"
#include "volume/ground_needs.h"

namespace bdg::plan {

Contact Column::timesHeldBy(const Obstacle& keepIn) const {
  if (!keepIn.scheduled || keepIn.scheduled->schedule.isAlways()) return Contact::Everywhere;
  if (!request_.isTimed()) return Contact::Nowhere;
  const Interval period = keepIn.timed != nullptr ? periodOf(*keepIn.timed) : stage_.horizon;
  const Intervals active = keepIn.scheduled->schedule.activeIn(period);
  if (active.empty()) return Contact::Nowhere;
  // Where it closes while the aircraft is there, another may have opened: the check of the route will tell.
  return keepIn.timed == nullptr || active.covers(period) ? Contact::Everywhere : Contact::Somewhere;
}

/// It asks where an aircraft as wide as the square, rising through the band, would leave them.
Intervals Column::heldTogether() const {
  const Box box = boxOver(reach_);
  const Interval heights{toHeight(box.low.z), toHeight(box.high.z)};
  const Segment climb{{toPosition(square_->centre, heights.low)},
                      {toPosition(square_->centre, heights.high)},
                      {1.01 * square_->radius + square_->margin}};
  Intervals leaving;
  findLeaving(keepIns_, Sweep(climb, climb.reach()), {heights_.ground()}, leaving).finish();
  Intervals held;
  for (const auto& [from, to] : gapsIn(leaving, kThroughout)) {
    held.add(heights_
                 .of({from == 0 ? -kUnlimited : std::lerp(heights.low, heights.high, from),
                      to == 1 ? kUnlimited : std::lerp(heights.low, heights.high, to)})
                 .everywhere);
  }
  return held;
}

void Column::keepIn() {
  Intervals held;
  Intervals maybeHeld;
  bool isPartly = false;
  bool arePrisms = true;
  const bool isSmall = square_->key.size() <= kCityBlock;
  keepIns_.clear();
  for (const Obstacle* zone : near_) {
    if (zone->volume->role() != Role::KeepIn) continue;
    const Contact inTime = timesHeldBy(*zone);
    const Contact contact =
        std::min(inTime, zone->prism != nullptr ? square_->contactWith(*zone, 0) : Contact::Somewhere);
    heights_.cost += 30;
    if (contact == Contact::Nowhere) continue;
    if (inTime == Contact::Everywhere) keepIns_.push_back(zone->volume.get());
    isPartly |= contact == Contact::Somewhere;
    if (zone->prism == nullptr) {
      if (isSmall && !requestGround(*zone->volume, reach_)) heights_.noteLack(SquareHeights::Lack::Samples);
      maybeHeld.add(kUnknown);
      arePrisms = false;
      continue;
    }
    const Limits& limits = zone->prism->limits();
    Spread heights = heights_.between(limits);
    if (limits.standsOnGround()) heights.somewhere.low = heights.everywhere.low = -kUnlimited;
    maybeHeld.add(heights.somewhere);
    if (contact == Contact::Everywhere) held.add(heights.everywhere);
  }
  const double margin = request_.margins.vertical;
  if ((keepIns_.size() > 1 || !arePrisms) && !held.covers(band_.everywhere.grown(margin + verticalSlack_)) && isSmall &&
      heights_.lack() == SquareHeights::Lack::Nothing) {
    held.add(heldTogether());
    heights_.cost += 3000;
  }
  for (const Interval& gap : gapsIn(held, kUnknown)) {
    isIntricate_ |= isPartly && free_.overlaps(gap.grown(margin));
    free_.remove(gap.grown(margin + verticalSlack_));
  }
  for (const Interval& gap : gapsIn(maybeHeld, kUnknown)) possible_.remove(gap.grown(margin));
}

}  // namespace bdg::plan
