// The planner's choice of a departure, and of a way round what is there only at times.

#include "base/error.h"
#include "flight/corridor.h"
#include "geo/geodesic.h"
#include "plan/planner.h"
#include "plan/stage_search.h"

namespace bdg::plan {
namespace {

constexpr int kMostSearches = 200;
/// For one departure, and for a better flight once there is one.
constexpr int kMostDetours = 16, kMostImprovements = 4;
constexpr size_t kBytesForImprovement = 8 << 20;

/// In shares of the shortest time of flight.
constexpr double kSlowing = 0.0625, kSlowestPace = 1.25;

// Milliseconds.
constexpr double kWorthwhile = 1000;  ///< An arrival must be this much earlier to be looked for.
constexpr double kLeeway = 2000;      ///< By which a new track may be early or late where the last one had a conflict.

}  // namespace

bool Planner::beats(double arrival) const { return best_.times.empty() || arrival + kWorthwhile < best_.times.back(); }

Steps Planner::tryDepartures() {
  if (!request_.isTimed()) {
    Flight flight;
    co_yield joinStages(firstWays_, request_, *surfaces_, pace_, flight);
    co_yield offer(flight);
    co_return;
  }
  searchesLeft_ = kMostSearches;
  isCutShort_ = false;
  firstConflict_.reset();
  for (pace_ = 1;; pace_ += kSlowing) {
    for (double departure = request_.departure.low; departure <= request_.departure.high && !isSpoilt_;) {
      double next = kUnlimited;
      isCutShort_ |= --searchesLeft_ < 0;
      if (searchesLeft_ >= 0) co_yield tryDeparture(departure, next);
      departure = next;
    }
    if (!best_.positions.empty() || isSpoilt_) co_return;
    // Another flight is soon past, so the last resort is to fly a little more slowly.
    const ZoneRef zone = firstConflict_->zone != kNoZone ? airspace_->find(firstConflict_->zone) : nullptr;
    if (pace_ + kSlowing > kSlowestPace || !zone || asMoving(*zone->volume) == nullptr) break;
  }
  if (!isCutShort_) noRoute_.tooLittleTime(*firstConflict_);
  fail("search-limit",
       "The search has reached a limit among the flights and the scheduled zones, though there may be a route. "
       "Give it a later latestDeparture.");
}

Steps Planner::tryDeparture(double departure, double& next) {
  for (Stage& stage : stages_) stage.timedZones.clear();
  Ways ways = firstWays_;
  for (int detours = 0; !ways.empty(); ++detours) {
    Flight flight;
    co_yield joinStages(ways, request_, *surfaces_, pace_, flight);
    flight.delay(departure - request_.departure.low);
    if (!beats(flight.times.back())) co_return;
    co_yield offer(flight);
    if (check_.conflicts().empty() || isSpoilt_) co_return;
    const std::vector<Conflict> conflicts = check_.conflicts();
    if (!firstConflict_) firstConflict_ = conflicts.front();

    if (const double most = request_.departure.high - departure; most > 0) {
      FlightCheck::Delays delays;
      co_yield check_.findDelays(most, delays);
      next = std::min(next, departure + std::max(delays.changed, kWorthwhile));
      Flight later = flight;
      later.delay(delays.clear);
      if (delays.clear <= most && beats(later.times.back())) co_yield offer(later);
    }
    if (!best_.times.empty()) searchesLeft_ = std::min(searchesLeft_, kMostImprovements);
    if (!beats(flight.times.back())) co_return;
    if (detours == kMostDetours || --searchesLeft_ < 0) {
      isCutShort_ = true;
      co_return;
    }
    co_yield goRound(flight, conflicts, ways);
  }
}

Steps Planner::goRound(const Flight& flight, std::span<const Conflict> conflicts, Ways& ways) {
  // No detour helps at the moment of departure.
  if (conflicts.front().entry.time <= flight.times.front()) co_return ways.clear();
  for (size_t i = 0; i < stages_.size(); ++i) {
    Stage& stage = stages_[i];
    const Interval during{flight.stageTimes[i],
                          i + 1 < stages_.size() ? flight.stageTimes[i + 1] : flight.times.back()};
    bool isMet = false;
    for (const Conflict& conflict : conflicts) {
      if ((Interval{conflict.entry.time, conflict.exit.time} & during).empty()) continue;
      auto timed = std::ranges::find(stage.timedZones, conflict.zone, &TimedZone::zone);
      if (timed == stage.timedZones.end()) timed = stage.timedZones.insert(timed, {conflict.zone});
      for (const Fix& fix : {conflict.entry, conflict.exit}) {
        const double distance = bearingBetween(stage.from, fix.position).value_or(Bearing()).distance;
        const double time = fix.time - 1000 * distance / request_.speed;
        timed->times = timed->times | Interval{time, time};
      }
      timed->times = timed->times.grown(kLeeway);
      isMet = true;
      co_yield 500;
    }
    if (!isMet) continue;

    StageSearch search(stage, best_.times.empty() ? StageSearch::kMostBytes : kBytesForImprovement);
    co_yield search.findEnds();
    for (size_t end = 0; end < 2; ++end) {
      // A vertical leg that has grown would pass through what it is to avoid.
      if (!search.isFree(end) || std::abs(search.heightAt(end) - endHeights_[2 * i + end]) > 1) co_return ways.clear();
    }
    const std::vector<Position> before = ways[i];
    const std::function<void(double)> ignore = [](double /*share*/) {};
    co_yield search.findWay(ignore, ways[i]);
    isCutShort_ |= search.isCutShort();
    // If the way is the same, the conflict is on a vertical leg.
    const auto isSame = [](const Position& a, const Position& b) {
      return toPlace(a) == toPlace(b) && a.height == b.height;
    };
    const bool isOnVerticalLeg = !flight.cruise.holds(conflicts.front().entry.time);
    if (ways[i].empty() || (isOnVerticalLeg && std::ranges::equal(before, ways[i], isSame))) co_return ways.clear();
  }
}

}  // namespace bdg::plan
