#include "query/route_check.h"

#include <map>
#include <queue>

#include "airspace/member_times.h"
#include "base/error.h"
#include "flight/cell_search.h"
#include "flight/contacts.h"
#include "flight/leaving.h"
#include "flight/terrain.h"
#include "volume/ground_needs.h"

namespace bdg {
namespace {

/// In segments. Contacts this close are one, cut in two by rounding.
constexpr double kHairline = 1e-9;

/// Metres. Under a wider aircraft, ground that no limit follows is not fetched: safe answers will do.
constexpr double kWidestOnGround = 1000;

/// A long period is taken a week at a time, since a schedule may have thousands of entries in each.
std::vector<Interval> weeksOf(const Interval& period) {
  std::vector<Interval> weeks{{period.low, std::min(period.low + kWeek, period.high)}};
  while (weeks.back().high < period.high)
    weeks.push_back({weeks.back().high, std::min(weeks.back().high + kWeek, period.high)});
  return weeks;
}

Interval periodOf(const Segment& segment) { return segment.isTimed ? segment.period() : Interval(); }

double costOf(const Schedule& schedule) {
  double cost = 10;
  for (const ActiveWindow& window : schedule.windows) cost += 2 + 15 * static_cast<double>(window.weekly.size());
  return cost;
}

Steps keepActive(Intervals& shares, const Segment& segment, const Schedule& schedule) {
  if (shares.empty() || !segment.isTimed || schedule.windows.empty()) co_return;
  Intervals kept;
  for (const Interval& week : weeksOf(segment.period(shares.hull()))) {
    kept.add(segment.during(schedule.activeIn(week)) & shares);
    if (kept.covers(shares)) break;
    co_yield costOf(schedule);
  }
  shares = std::move(kept);
}

}  // namespace

Steps RouteCheck::run() {
  const auto parts = static_cast<double>(zones_.candidates.size() + 2);
  for (double done = 0; const Candidate& zone : zones_.candidates) {
    if (zone.volume->role() == Role::KeepOut) co_yield checkKeepOut(zone);
    report(++done / parts);
    co_yield 50;
  }
  if (zones_.hasKeepIns) co_yield checkKeepIns();
  if (surfaces_->hasGround()) {
    co_yield findGroundContacts(route_, *surfaces_, [this](uint32_t index, const Interval& shares) {
      add(ConflictKind::Ground, kNoZone, index, shares);
    });
  }
  co_yield putInOrder();
}

Steps RouteCheck::checkKeepOut(const Candidate& zone) {
  const Int3 step = level_ ? stepOf(*level_) : Int3(1);
  IndexedRoute::Near near(route_, zone.volume->extent().roundedOut(step));
  while (const std::optional<uint32_t> index = near.next()) {
    const Sweep sweep(route_.segment(*index), route_.reachOf(*index));
    VolumeRef copy;
    const Volume& volume = reliableDuring(*zone.volume, periodOf(sweep.segment()), copy);
    // Cells that are 27 km tall or more are not worth the ground under them: safe answers will do.
    const bool needsCells = level_ && *level_ >= 4;
    while (!requestGround(volume, sweep.reach()) ||
           (needsCells && !requestGround(volume, Window::over(sweep.reach(), step)))) {
      co_yield Steps::kCostOfStep;
    }
    Intervals contacts;
    co_yield findContacts(volume, sweep, level_, contacts);
    co_yield keepActive(contacts, sweep.segment(), zone.schedule);
    for (const Interval& contact : contacts) {
      Conflict& conflict = add(ConflictKind::Enters, zone.handle, *index, contact);
      if (level_ && !conflict.cell) co_yield findFirstCell(volume, sweep, *level_, contact, conflict.cell);
      co_yield 100;
    }
    co_yield 100;
  }
}

Steps RouteCheck::checkKeepIns() {
  std::vector<const Candidate*> all;
  for (const Candidate& zone : zones_.candidates) {
    // A route without times may be flown at any.
    if (zone.volume->role() == Role::KeepIn && (route_.isTimed() || zone.schedule.isAlways())) all.push_back(&zone);
  }

  // Going down the route's tree, each node keeps those of its parent's zones that it is near.
  struct Near {
    uint32_t end;
    std::vector<const Candidate*> zones;
  };
  const std::span<const BoxTree::Node> nodes = route_.tree().nodes();
  std::vector<Near> path;
  path.push_back({nodes.front().end, std::move(all)});
  for (uint32_t node = 0; node < nodes.size(); ++node) {
    while (path.back().end <= node) path.pop_back();
    Near near{nodes[node].end};
    const Box reach = flattened({nodes[node].bounds.low - Int{8}, nodes[node].bounds.high + Int{8}});
    for (const Candidate* zone : path.back().zones) {
      if (overlapsAtAnyTurn(flattened(zone->volume->extent()), reach)) near.zones.push_back(zone);
      co_yield 10;
    }
    path.push_back(std::move(near));
    if (route_.segmentsIn(node) == 1) co_yield checkHeld(nodes[node].item, path.back().zones);
  }
}

Steps RouteCheck::checkHeld(uint32_t index, std::span<const Candidate* const> zones) {
  const Sweep sweep(route_.segment(index), route_.reachOf(index));
  const Segment& segment = sweep.segment();
  const auto hasGround = [&](const Candidate* zone) { return requestGround(*zone->volume, sweep.reach()); };
  // A floor at the ground's height is no way out, whatever it is measured from.
  const HeightField* land = zones.empty() ? nullptr : ground().value_or(Datum()).surface;
  const Box under = flattened(firstTurnAt(sweep.reach(), {Int3(-kHalfTurn, 0, 0), {}}));
  const bool needsLand = land != nullptr && segment.margins.horizontal < kWidestOnGround;
  while (!std::ranges::all_of(zones, hasGround) || (needsLand && !land->store()->requestOver(under)))
    co_yield Steps::kCostOfStep;

  std::vector<VolumeRef> copies(zones.size());
  std::vector<KeepIn> keepIns(zones.size());
  for (size_t i = 0; i < zones.size(); ++i)
    keepIns[i].volume = &reliableDuring(*zones[i]->volume, periodOf(segment), copies[i]);

  Intervals found;
  std::map<std::vector<const Volume*>, Intervals> known;
  const auto visit = [&](std::span<const Volume* const> active, Interval period) -> Steps {
    const auto [entry, isNew] = known.try_emplace({active.begin(), active.end()});
    Intervals& shares = entry->second;
    if (isNew) co_yield findLeaving(active, sweep, ground(), shares);
    found.add(segment.isTimed ? shares & segment.during(Intervals(period)) : shares);
  };
  for (const Interval& week : weeksOf(segment.period())) {
    for (size_t i = 0; i < zones.size(); ++i) {
      keepIns[i].active = zones[i]->schedule.activeIn(week);
      co_yield costOf(zones[i]->schedule);
    }
    co_yield forEachStretch(keepIns, week, std::ref(visit));
  }
  for (const Interval& shares : found) {
    add(ConflictKind::Leaves, kNoZone, index, shares);
    co_yield 100;
  }
}

/// They were found in runs, each of which is in order.
Steps RouteCheck::putInOrder() {
  const auto keyOf = [&](uint32_t index) {
    return std::tuple(conflicts_[index].start, conflicts_[index].kind, conflicts_[index].zone);
  };
  const auto isLater = [&](uint32_t a, uint32_t b) { return keyOf(b) < keyOf(a); };
  const auto startsRun = [&](uint32_t index) { return index == 0 || isLater(index - 1, index); };
  std::priority_queue<uint32_t, std::vector<uint32_t>, decltype(isLater)> heads(isLater);
  for (uint32_t index = 0; index < conflicts_.size(); ++index) {
    if (startsRun(index)) heads.push(index);
    co_yield 10;
  }
  order_.reserve(conflicts_.size());
  while (!heads.empty()) {
    const uint32_t next = order_.emplace_back(heads.top()) + 1;
    heads.pop();
    if (next < conflicts_.size() && !startsRun(next)) heads.push(next);
    co_yield 40;
  }
}

Conflict& RouteCheck::add(ConflictKind kind, ZoneHandle zone, uint32_t index, const Interval& shares) {
  const Segment segment = route_.segment(index);
  const double start = index + shares.low;
  if (conflicts_.empty() || conflicts_.back().kind != kind || conflicts_.back().zone != zone ||
      start > lastEnd_ + kHairline) {
    if (conflicts_.size() == kMostConflicts)
      fail("too-large", "The route has more than ", Named{"limit", kMostConflicts}, " ", Named{"what", "conflicts"},
           ".");
    conflicts_.push_back({kind, zone, start, segment.at(shares.low)});
  }
  conflicts_.back().exit = segment.at(shares.high);
  lastEnd_ = index + shares.high;
  return conflicts_.back();
}

std::optional<Datum> RouteCheck::ground() const {
  return surfaces_->hasGround() ? std::optional(surfaces_->datumOf(Reference::Ground)) : std::nullopt;
}

}  // namespace bdg
