#include "flight/corridor.h"

#include "base/error.h"
#include "flight/capsule.h"
#include "flight/sweep.h"
#include "volume/unite.h"

namespace bdg {
namespace {

/// A run of this many segments is taken by its reach, which is a few ticks too large, where that saves looking at each.
constexpr size_t kLongRun = 64;

/// Whether some cells are among the latest that were added. On a coarse lattice, thousands of segments have the same.
bool areAmongLatest(const Box& cells, std::span<const Box> added) {
  constexpr size_t kLatest = 8;
  const std::span<const Box> latest = added.last(std::min(added.size(), kLatest));
  for (Box row = cells; row.low.y < cells.high.y; ++row.low.y) {
    row.high.y = row.low.y + 1;
    if (std::ranges::none_of(latest, [&](const Box& box) { return box.contains(row); })) return false;
  }
  return true;
}

}  // namespace

Corridor::Corridor(IndexedRoute route) : route_(std::move(route)), bounds_(route_.reach()) {
  const Margins& margins = route_.route().margins;
  if (!(margins.horizontal > 0 && margins.vertical > 0)) {
    fail("invalid-route", Unsaid{"problem", "no-margin"},
         "A corridor needs a horizontalMargin and a verticalMargin above 0, and these are ",
         Named{"horizontalMargin", margins.horizontal}, " and ", Named{"verticalMargin", margins.vertical}, ".");
  }
  bounds_.low.y = std::max(bounds_.low.y, -kPolarCap);
  bounds_.high.y = std::min(bounds_.high.y, kPolarCap);
  bounds_ = Corridor::partIn(bounds_).value_or(Part()).bounds;
  if (bounds_.cells(stepOf(1)).size().x * stepOf(1).x > kFullTurn) {
    fail("too-large", Unsaid{"problem", "round-the-earth"},
         "The corridor goes right round the Earth. Split it in two.");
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
  const Interval& heights = route_.heights();
  return {{toDegrees(box.low.x), std::max(toDegrees(box.low.y), -90.0), heights.low},
          {toDegrees(box.high.x), std::min(toDegrees(box.high.y), 90.0), heights.high}};
}

Spans Corridor::cover(const Window& window, Containment containment) const {
  const Window within{window.step, window.cells & bounds_.cells(window.step)};
  if (bounds_.empty() || within.cells.empty()) return {};
  std::vector<Box> boxes;
  const Box box = within.cells * within.step & bounds_;
  const auto enter = [&](uint32_t node) {
    const Box reach = route_.tree().nodes()[node].bounds + Int3(shift_, 0, 0);
    if (!reach.overlaps(box)) return false;
    const Box cells = reach.cells(window.step);
    if (areAmongLatest(cells & within.cells, boxes)) return false;
    if (containment != Containment::Overlap || cells.size() != Int3(1)) return true;
    boxes.push_back(cells);
    return false;
  };
  route_.tree().search(
      enter, [&](uint32_t index) { Capsule(route_.segment(index), shift_, containment).addCells(within, boxes); });
  return unite(std::move(boxes));
}

std::optional<Part> Corridor::partIn(const Box& box) const {
  const Box within = box & bounds_;
  if (within.empty()) return std::nullopt;
  std::optional<Part> found;
  const auto add = [&](const Box& more) {
    if (!more.empty()) found = Part{found ? found->bounds | more : more};
  };
  const auto enter = [&](uint32_t node) {
    const Box reach = route_.tree().nodes()[node].bounds + Int3(shift_, 0, 0);
    if (!reach.overlaps(within) || (found && found->bounds.contains(reach & within))) return false;
    if (route_.segmentsIn(node) < kLongRun || !within.contains(reach)) return true;
    add(reach);
    return false;
  };
  route_.tree().search(
      enter, [&](uint32_t index) { add(Capsule(route_.segment(index), shift_, Containment::Overlap).partIn(within)); });
  return found;
}

bool Corridor::contains(double lon, double lat, std::optional<double> height) const {
  // The point is an aircraft that has no size and stays still. Without a height it rises through them all.
  const Box extent = route_.reach();
  const Segment point{{{lon, lat, height.value_or(toHeight(extent.low.z))}},
                      {{lon, lat, height.value_or(toHeight(extent.high.z))}}};
  const Sweep sweep(point, point.reach());
  IndexedRoute::Near near(route_, sweep.reach());
  while (const std::optional<uint32_t> index = near.next()) {
    if (!sweep.meeting(route_.segment(*index)).empty()) return true;
  }
  return false;
}

Intervals Corridor::periodsIn(const Box& box, const Interval& period) const {
  Intervals periods;
  const auto enter = [&](uint32_t node) {
    const Box& reach = route_.tree().nodes()[node].bounds;
    const Interval during = route_.period(node) & period;
    if (periods.covers(during) || !overlapsAtAnyTurn(reach, box)) return false;
    if (!firstTurnAt(box, reach).contains(reach)) return true;
    periods.add(during);
    return false;
  };
  route_.tree().search(enter, [&](uint32_t index) {
    const Segment segment = route_.segment(index);
    const Interval shares = Sweep(segment, route_.reachOf(index)).through(box);
    if (!shares.empty()) periods.add(segment.period(shares) & period);
  });
  return periods;
}

void Corridor::write(ByteWriter& out) const { route_.write(out); }

VolumeRef Corridor::read(ByteReader& in) { return std::make_shared<Corridor>(IndexedRoute::read(in)); }

}  // namespace bdg
