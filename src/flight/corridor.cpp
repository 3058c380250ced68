#include "flight/corridor.h"

#include "base/error.h"
#include "flight/capsule.h"
#include "volume/unite.h"

namespace bdg {

Corridor::Corridor(IndexedRoute track) : route_(std::move(track)), bounds_(route_.reach()) {
  const Margins& margins = route_.course().margins;
  if (!(margins.horizontal > 0 && margins.vertical > 0)) {
    fail("invalid-route", "A corridor needs a horizontalMargin and a verticalMargin above 0, and these are ",
         margins.horizontal, " and ", margins.vertical, ".");
  }
  bounds_.low.y = std::max(bounds_.low.y, -kPolarCap);
  bounds_.high.y = std::min(bounds_.high.y, kPolarCap);
  bounds_ = Corridor::partIn(bounds_).value_or(Part()).bounds;
  if (bounds_.cells(stepOf(1)).size().x * stepOf(1).x > kFullTurn) {
    fail("too-large", "The corridor goes right round the Earth. Split it in two.");
  }
  shift_ = -floorDiv(bounds_.low.x + kHalfTurn, kFullTurn) * kFullTurn;
  bounds_ = bounds_ + Int3(shift_, 0, 0);
}

std::pair<Position, Position> Corridor::corners() const {
  Box box = extent();
  if (box.size().x >= kFullTurn) {
    box.low.x = -kHalfTurn;
    box.high.x = kHalfTurn;
  }
  box = firstTurnAt(box, {Int3(box.size().x - kHalfTurn - 1, 0, 0), {}});
  Interval heights;
  for (size_t i = 0; i < route_.size(); ++i) heights = heights | route_.segment(i).heights();
  return {{toDegrees(box.low.x), std::max(toDegrees(box.low.y), -90.0), heights.low},
          {toDegrees(box.high.x), std::min(toDegrees(box.high.y), 90.0), heights.high}};
}

Spans Corridor::cover(const Window& window, Containment containment) const {
  const Window within{window.step, window.cells & bounds_.cells(window.step)};
  if (bounds_.empty() || within.cells.empty()) return {};
  std::vector<Box> boxes;
  for (const uint32_t index : route_.near(within.cells * within.step & bounds_)) {
    // On a coarse lattice, thousands of pieces in a row have the same cell.
    const Box reach = (route_.reachOf(index) + Int3(shift_, 0, 0)).cells(window.step) & within.cells;
    if (!boxes.empty() && boxes.back().contains(reach)) continue;
    Capsule(route_.segment(index), shift_, containment).addCells(within, boxes);
  }
  return unite(std::move(boxes));
}

std::optional<Part> Corridor::partIn(const Box& box) const {
  const Box within = box & bounds_;
  if (within.empty()) return std::nullopt;
  std::optional<Part> found;
  for (const uint32_t index : route_.near(within)) {
    if (found && found->bounds.contains((route_.reachOf(index) + Int3(shift_, 0, 0)) & within)) continue;
    const Box more = Capsule(route_.segment(index), shift_, Containment::Overlap).partIn(within);
    if (!more.empty()) found = Part{found ? found->bounds | more : more};
  }
  return found;
}

bool Corridor::contains(double lon, double lat, std::optional<double> height) const {
  // The point is an aircraft that has no size and stays still. Without a height it rises through them all.
  const Box extent = route_.reach();
  const Segment point{{{lon, lat, height.value_or(toHeight(extent.low.z))}},
                      {{lon, lat, height.value_or(toHeight(extent.high.z))}}};
  return !contacts(Sweep(point, point.reach())).empty();
}

Intervals Corridor::contacts(const Sweep& sweep) const {
  Intervals found;
  const bool areTimed = route_.course().isTimed && sweep.segment().isTimed;
  for (const uint32_t index :
       areTimed ? route_.near(sweep.reach(), sweep.segment().period()) : route_.near(sweep.reach())) {
    found.add(sweep.meeting(route_.segment(index)));
  }
  return found;
}

Intervals Corridor::periodsIn(const Box& box, const Interval& period) const {
  Intervals periods;
  for (const uint32_t index : route_.near(box, period)) {
    const Segment segment = route_.segment(index);
    const Box& reach = route_.reachOf(index);
    const Interval shares = firstTurnAt(box, reach).contains(reach) ? kThroughout : Sweep(segment, reach).through(box);
    if (!shares.empty()) periods.add(segment.period(shares) & period);
  }
  return periods;
}

void Corridor::write(ByteWriter& out) const { route_.write(out); }

VolumeRef Corridor::read(ByteReader& in) { return std::make_shared<Corridor>(IndexedRoute::read(in)); }

}  // namespace bdg
