#include "query/overlaps.h"

#include "base/error.h"
#include "base/sort.h"
#include "flight/contacts.h"
#include "flight/corridor.h"
#include "query/shared_space.h"
#include "query/window_walk.h"
#include "volume/ground_needs.h"

namespace bdg {
namespace {

/// Metres and milliseconds. They outweigh the slack by which a `Sweep` touches, so that touching is not sharing.
constexpr double kHorizontalHair = 2.5e-3, kVerticalHair = 1e-5, kTimeHair = 0.1;

bool lasts(const Intervals& periods) {
  return std::ranges::any_of(periods, [](const Interval& period) { return period.high - period.low > kTimeHair; });
}

Steps schedulesMeet(const Schedule& a, const Schedule& b, bool& doMeet) {
  static const std::array<ActiveWindow, 1> kAlways{};
  const auto windowsOf = [](const Schedule& schedule) {
    return schedule.windows.empty() ? std::span<const ActiveWindow>(kAlways) : schedule.windows;
  };
  for (const ActiveWindow& first : windowsOf(a)) {
    for (const ActiveWindow& second : windowsOf(b)) {
      // Within two windows all returns weekly, so one week of them tells.
      Interval open = Interval{first.period.start, first.period.end} & Interval{second.period.start, second.period.end};
      if (open.low == -kForever) open.low = std::min(open.high, kWeek) - kWeek;
      open.high = std::min(open.high, open.low + kWeek);
      doMeet = open.low < open.high && lasts(a.activeIn(open) & b.activeIn(open));
      if (doMeet) co_return;
      co_yield open.low < open.high
          ? 10.0 * static_cast<double>(a.windows.size() + b.windows.size() + first.weekly.size() + second.weekly.size())
          : 1;
    }
  }
}

/// What the aircraft may fill of a segment at one time, as a segment without times.
std::optional<Segment> partAt(Segment segment, double time) {
  if (!segment.isTimed) return segment;
  const Interval shares = segment.during(Intervals({time, time})).hull();
  if (shares.empty()) return std::nullopt;
  const auto fixAt = [&, whole = segment](double share) {
    Fix fix = whole.from;
    fix.position = {std::lerp(whole.from.position.lon, whole.to.position.lon, share),
                    std::lerp(whole.from.position.lat, whole.to.position.lat, share),
                    std::lerp(whole.from.position.height, whole.to.position.height, share)};
    fix.distance = std::lerp(whole.from.distance, whole.to.distance, share);
    return fix;
  };
  return Segment{fixAt(shares.low), fixAt(shares.high), segment.margins};
}

bool meetsAt(const Corridor& corridor, const Sweep& sweep, double time) {
  IndexedRoute::Near near(corridor.route(), sweep.reach(), Interval{time, time});
  while (const std::optional<uint32_t> index = near.next()) {
    const std::optional<Segment> part = partAt(corridor.route().segment(*index), time);
    if (part && !sweep.meeting(*part).empty()) return true;
  }
  return false;
}

}  // namespace

OverlapSearch::OverlapSearch(const Airspace& airspace, Selection selection, std::optional<int> level)
    : selection_(std::move(selection)), level_(level) {
  airspace.forEachZone([&](const ZoneRef& zone) { subjects_.push_back({zone}); });
}

Steps OverlapSearch::run() {
  std::vector<CoarseBox> extents;
  extents.reserve(subjects_.size());
  for (auto& [zone, volume] : subjects_) {
    if (selection_.hasNow(*zone)) volume = zone->volume;
    extents.push_back(volume ? CoarseBox::around(volume->extent().roundedOut(stepOf(level_.value_or(kFinestLevel))))
                             : CoarseBox());
    co_yield 20;
  }
  PackedTreeBuilder builder(extents);
  while (!builder.advance()) co_yield static_cast<double>(extents.size());
  const PackedTree tree = builder.take();

  std::vector<uint32_t> rivals;
  for (uint32_t index = 0; index < subjects_.size(); ++index) {
    if (extents[index].empty()) continue;
    rivals.clear();
    forEachTurn(extents[index].ticks(), tree.bounds().ticks(), [&](const Box& moved) {
      const CoarseBox box = CoarseBox::around(moved);
      tree.search([&](const PackedTree::Node& node, uint32_t) { return node.overlapping<3>(box); },
                  [&](uint32_t item) {
                    if (builder.order(item) > index) rivals.push_back(builder.order(item));
                  });
    });
    // A heap gives them in order with no long step.
    std::ranges::make_heap(rivals, std::greater());
    for (uint32_t last = index; !rivals.empty(); rivals.pop_back()) {
      std::ranges::pop_heap(rivals, std::greater());
      if (std::exchange(last, rivals.back()) == rivals.back()) continue;
      bool isShared = false;
      co_yield compare(subjects_[index], subjects_[last], isShared);
      if (isShared) pairs_.insert(pairs_.end(), {subjects_[index].zone->handle, subjects_[last].zone->handle});
      if (pairs_.size() > 2 * kMostPairs)
        fail("too-large", Unsaid{"what", "pairs"}, "More than ", Named{"limit", kMostPairs},
             " pairs of zones overlap. Leave some zones out with a filter.");
    }
    report(static_cast<double>(index) / static_cast<double>(subjects_.size()));
    co_yield 50;
  }
}

Steps OverlapSearch::compare(const Subject& a, const Subject& b, bool& isShared) const {
  co_yield 30;
  if (!selection_.time && !(a.zone->schedule.windows.empty() && b.zone->schedule.windows.empty())) {
    bool doMeet = false;
    const std::array schedules{a.zone->schedule, b.zone->schedule};
    co_yield schedulesMeet(schedules[0], schedules[1], doMeet);
    if (!doMeet) co_return;
  }
  const auto* prismA = dynamic_cast<const Prism*>(a.volume.get());
  const auto* prismB = dynamic_cast<const Prism*>(b.volume.get());
  if (level_) {
    co_yield shareCell(a, b, isShared);
  } else if (prismA && prismB) {
    co_yield prismsShare(*prismA, *prismB, isShared);
  } else if (dynamic_cast<const Corridor*>(a.volume.get()) && (asMoving(*a.volume) || !asMoving(*b.volume))) {
    co_yield flightMeets(a, b, isShared);
  } else if (dynamic_cast<const Corridor*>(b.volume.get())) {
    co_yield flightMeets(b, a, isShared);
  } else {
    co_yield volumesShare(*a.volume, *b.volume, isShared);
  }
}

/// If only one of them has times, it is `flight`.
Steps OverlapSearch::flightMeets(const Subject& flight, const Subject& other, bool& isShared) const {
  if (isExcludedFrom(*other.volume, *flight.volume)) co_return;
  const IndexedRoute& route = static_cast<const Corridor&>(*flight.volume).route();
  const std::optional<double>& time = selection_.time;
  IndexedRoute::Near near(route, other.volume->extent());
  while (const std::optional<uint32_t> next = near.next()) {
    const uint32_t index = *next;
    co_yield 1000;
    std::optional<Segment> segment = time ? partAt(route.segment(index), *time) : route.segment(index);
    if (!segment) continue;
    segment->margins.horizontal = std::max(segment->margins.horizontal - kHorizontalHair, 0.0);
    segment->margins.vertical = std::max(segment->margins.vertical - kVerticalHair, 0.0);
    const Sweep sweep(*segment, route.reachOf(index));
    while (!requestGround(*other.volume, sweep.reach())) co_yield Steps::kCostOfStep;

    if (const Corridor* moving = asMoving(*other.volume); moving && time) {
      isShared = meetsAt(*moving, sweep, *time);
    } else if (!segment->isTimed) {
      isShared = !contactsWith(*other.volume, sweep).empty();
    } else {
      Intervals both;
      for (const Interval& period :
           flight.zone->schedule.activeIn(segment->period()) & other.zone->schedule.activeIn(segment->period())) {
        both.add(period.grown(-kTimeHair));
      }
      // Two flights that only hand a place over meet for an instant.
      const double duration = segment->to.time - segment->from.time;
      const auto isLong = [&](const Interval& shares) {
        return !moving || duration == 0 || (shares.high - shares.low) * duration > kTimeHair;
      };
      isShared =
          !both.empty() && std::ranges::any_of(contactsWith(*other.volume, sweep) & segment->during(both), isLong);
    }
    if (isShared) co_return;
  }
}

bool OverlapSearch::areTogetherIn(const Subject& a, const Subject& b, const Box& box) const {
  const std::optional<double>& time = selection_.time;
  Intervals periods(time ? Interval{*time, *time} : Interval{-kForever, kForever});
  for (const Subject* each : {&a, &b}) {
    if (const Corridor* moving = asMoving(*each->volume); moving && !periods.empty())
      periods = periods & moving->periodsIn(box, periods.hull());
  }
  if (time || periods.empty()) return !periods.empty();
  return lasts(periods & a.zone->schedule.activeIn(periods.hull()) & b.zone->schedule.activeIn(periods.hull()));
}

Steps OverlapSearch::shareCell(const Subject& a, const Subject& b, bool& isShared) const {
  const Volume& first = *a.volume;
  const Volume& second = *b.volume;
  const Int3& step = stepOf(*level_);
  const Box own = first.extent().roundedOut(step);
  const bool moves = asMoving(first) || asMoving(second);
  for (Box other = firstTurnAt(second.extent().roundedOut(step), own); other.low.x < own.high.x;
       other = other + Int3(kFullTurn, 0, 0)) {
    for (WindowWalk walk({&first, &second}, Window::over(own & other, step)); !walk.isDone(); co_yield walk.cost()) {
      const std::optional<Window> window = walk.next();
      if (!window || (moves && !areTogetherIn(a, b, window->cells * step))) continue;
      std::vector<Box> boxes;
      for (const Span& span : sharedCells(first, first.containment(), second, second.containment(), *window))
        boxes.push_back(span.cells());
      for (; !boxes.empty(); co_yield 1000) {
        const Box cells = boxes.back();
        boxes.pop_back();
        if (moves && !areTogetherIn(a, b, cells * step)) continue;
        isShared = !moves || cells.size() == Int3(1);
        if (isShared) co_return;
        const int axis = cells.size().x >= cells.size().z ? 0 : 2;
        boxes.insert(boxes.end(), 2, cells);
        boxes.end()[-1].high[axis] = boxes.end()[-2].low[axis] = cells.low[axis] + cells.size()[axis] / 2;
      }
    }
  }
}

}  // namespace bdg
