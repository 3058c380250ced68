#include "plan/flight_check.h"

#include "plan/obstacle.h"

namespace bdg::plan {
namespace {

/// Milliseconds to which a delay is found, and by which it is then longer.
constexpr double kPrecision = 100;

bool isKeepIn(const RouteZones::Candidate& zone) { return zone.volume->role() == Role::KeepIn; }

}  // namespace

Steps FlightCheck::check(RouteZones zones, std::vector<Conflict>& conflicts) {
  RouteCheck check(route_, surfaces_, std::move(zones), request_.level);
  co_yield check.run();
  conflicts.clear();
  for (size_t i = 0; i < check.size(); ++i) conflicts.push_back(check[i]);
}

Steps FlightCheck::run(const Flight& flight, Interval horizon) {
  co_yield route_.layOut(flight.inputFor(request_), *surfaces_);
  zones_ = {};
  const bool isFiltered = request_.filter || request_.costs != kNoZone;
  co_yield zones_.find(airspace_, route_, request_.level, isFiltered);
  if (isFiltered) zones_.keepOnly([this](ZoneHandle zone) { return request_.counts(zone); });
  if (!horizon.empty()) {
    std::erase_if(zones_.candidates, [&](const RouteZones::Candidate& zone) {
      return isKeepIn(zone) ? zone.schedule.activeIn(horizon).empty()
                            : !isPermanent(*zone.volume, zone.schedule, horizon);
    });
    for (RouteZones::Candidate& zone : zones_.candidates) zone.schedule = {};
  }
  co_yield check(zones_, conflicts_);
}

bool FlightCheck::mayPass(const Conflict& conflict, const Interval& horizon) const {
  return !horizon.empty() && std::ranges::any_of(zones_.candidates, [&](const RouteZones::Candidate& zone) {
    if (conflict.kind == ConflictKind::Leaves) return isKeepIn(zone) && !zone.schedule.isAlways();
    return zone.handle == conflict.zone && !isPermanent(*zone.volume, zone.schedule, horizon);
  });
}

Steps FlightCheck::addMeetings(const IndexedRoute& other, double most, Intervals& unsafe) const {
  const double cell = request_.cellSize();
  for (uint32_t index = 0; index < route_.size(); ++index) {
    const Segment own = route_.segment(index);
    const Box reach =
        request_.level ? route_.reachOf(index).roundedOut(stepOf(*request_.level)) : route_.reachOf(index);
    IndexedRoute::Near near(other, reach, Interval{own.period().low, own.period().high + most});
    while (const std::optional<uint32_t> theirs = near.next()) {
      const Sweep sweep(own, route_.reachOf(index));
      // A whole range of delays is tried at once, as a margin of time.
      const auto meets = [&](double from, double to) {
        Segment moved = other.segment(*theirs);
        moved.from.time -= (from + to) / 2;
        moved.to.time -= (from + to) / 2;
        moved.margins = {moved.margins.horizontal + 1.5 * cell, moved.margins.vertical + cell,
                         moved.margins.time + (to - from) / 2};
        return !sweep.meeting(moved).empty();
      };
      // Two segments meet at one interval of delays. This halves its way in from outside, to one end of that.
      const auto endFrom = [&](double outside, double inside) {
        while (std::abs(inside - outside) > kPrecision) {
          const double middle = (outside + inside) / 2;
          (meets(std::min(outside, middle), std::max(outside, middle)) ? inside : outside) = middle;
        }
        return outside;
      };
      const bool isMet = meets(0, most);
      if (isMet) unsafe.add({endFrom(0, most), endFrom(most, 0)});
      co_yield isMet ? 3000 : 100;
    }
    co_yield 20;
  }
}

Steps FlightCheck::addVisits(const RouteZones::Candidate& zone, double most, Intervals& unsafe) {
  RouteZones alone;
  alone.candidates.push_back({zone.handle, zone.volume});
  std::vector<Conflict> visits;
  co_yield check(std::move(alone), visits);
  for (const Conflict& visit : visits) {
    const auto [entry, exit] = Interval{visit.entry.time, visit.exit.time}.grown(request_.margins.time);
    for (const Interval& active : zone.schedule.activeIn({entry, exit + most}))
      unsafe.add({active.low - exit, active.high - entry});
    co_yield 100;
  }
}

double FlightCheck::untilKeepInOpens(double time, double most) const {
  double soonest = kUnlimited;
  for (const RouteZones::Candidate& zone : zones_.candidates) {
    if (!isKeepIn(zone)) continue;
    for (const Interval& active : zone.schedule.activeIn({time, time + most})) {
      if (active.low > time) soonest = std::min(soonest, active.low - time);
    }
  }
  return soonest;
}

Steps FlightCheck::findDelays(double most, Delays& delays) {
  delays = {};
  Intervals unsafe;
  const auto note = [&](const Intervals& more) {
    unsafe.add(more);
    if (!more.empty() && more.begin()->low <= 0)
      delays.changed = std::min(delays.changed, std::ceil(more.begin()->high + kPrecision));
  };
  const Interval period{route_.period().low, route_.period().high + most};
  for (const RouteZones::Candidate& zone : zones_.candidates) {
    co_yield 10;
    if (isKeepIn(zone) || zone.schedule.isAlways() || zone.schedule.activeIn(period).empty()) continue;
    Intervals more;
    const Corridor* flight = asMoving(*zone.volume);
    if (flight != nullptr) {
      co_yield addMeetings(flight->route(), most, more);
    } else {
      co_yield addVisits(zone, most, more);
    }
    note(more);
  }
  for (const Conflict& conflict : conflicts_) {
    if (conflict.kind != ConflictKind::Leaves) continue;
    note(Intervals({0, untilKeepInOpens(conflict.entry.time - request_.margins.time, most)}));
  }
  for (const Interval& each : unsafe) {
    if (each.low <= delays.clear + kPrecision) delays.clear = std::max(delays.clear, std::ceil(each.high + kPrecision));
  }
}

}  // namespace bdg::plan
