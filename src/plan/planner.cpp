#include "plan/planner.h"

#include "base/error.h"
#include "plan/stage_search.h"

namespace bdg::plan {
namespace {

constexpr int kMostAttempts = 6;

/// Wants the ground along the straight way, so that a model is asked about most of it at once.
void requestGroundAlong(const Route& route, const Surfaces& surfaces) {
  SurfaceStore* store = surfaces.groundStore();
  for (size_t i = 0; store != nullptr && i < route.fixes.size(); ++i) {
    const glm::i64vec2 tick(toPlace(route.fixes[i].position));
    store->request(TileKey::at(tick.x, tick.y, store->surface().leafBits()));
  }
}

}  // namespace

Planner::Planner(std::shared_ptr<const Airspace> airspace, SurfacesRef surfaces, PlanRequest request)
    : airspace_(std::move(airspace)),
      surfaces_(std::move(surfaces)),
      request_(std::move(request)),
      check_(*airspace_, surfaces_, request_),
      noRoute_{*airspace_, request_} {
  const double length = checkRequest(request_);
  if (!request_.isTimed()) return;
  const double longestFlight = 2000 * length / request_.speed + 600e3;
  horizon_ = Interval{request_.departure.low, request_.departure.high + longestFlight}.grown(request_.margins.time);
}

Steps Planner::run() {
  Flight direct;
  for (const Position& stop : request_.stops) direct.append(stop);
  Route route;
  RouteInput input = direct.inputFor(request_);
  input.reference = Reference::Ellipsoid;
  co_yield route.layOut(input, *surfaces_);
  requestGroundAlong(route, *surfaces_);

  // It starts again if the zones have changed under it, or with more slack if the check is warier than the search.
  double caution = 1;
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    const uint64_t revision = airspace_->revision();
    stages_.clear();
    for (size_t i = 1; i < request_.stops.size(); ++i) {
      stages_.push_back(
          {*airspace_, *surfaces_, request_, request_.stops[i - 1], request_.stops[i], horizon_, caution});
    }
    best_ = {};
    isSpoilt_ = false;
    co_yield findFirstWays();
    if (!isSpoilt_) co_yield tryDepartures();
    if (!best_.positions.empty() && airspace_->revision() != revision) {
      const Flight found = std::exchange(best_, {});
      co_yield offer(found);
    }
    if (!best_.positions.empty()) co_return;
    if (airspace_->revision() == revision) caution *= 3;
  }
  fail("search-limit", "Each of ", kMostAttempts, " routes that were found had a conflict by the time it was checked.");
}

Steps Planner::checkStop(size_t stop, double height, bool isFree) {
  const Position& position = request_.stops[stop];
  for (const double other : {position.height, height}) {
    Flight leg;
    leg.append(position);
    leg.append({position.lon, position.lat, other});
    co_yield check_.run(leg, horizon_);
    for (const Conflict& conflict : check_.conflicts()) {
      // One may take off and land within the clearance, but not call there on the way.
      const bool isEnd = stop == 0 || stop + 1 == request_.stops.size();
      if (conflict.kind == ConflictKind::Ground && other != height && isEnd) continue;
      noRoute_.atStop(stop, conflict, other != position.height);
    }
    if (height == position.height) break;
  }
  if (!isFree) noRoute_.noRoom(stop);
}

Steps Planner::findFirstWays() {
  Flight start;
  for (int twice = 0; twice < 2; ++twice) start.append(request_.stops[0]);
  if (airspace_->keepInCount() > 0) co_yield check_.run(start, horizon_);
  const bool hasKeepIn = airspace_->keepInCount() > 0 && check_.hasKeepIns();

  endHeights_.resize(2 * stages_.size());
  firstWays_.assign(stages_.size(), {});
  for (size_t i = 0; i < stages_.size() && !isSpoilt_; ++i) {
    stages_[i].hasKeepIn = hasKeepIn;
    std::optional<size_t> walledEnd;
    co_yield findFirstWay(i, walledEnd);
    if (walledEnd && request_.level) {
      stages_[i].isThorough = true;
      co_yield findFirstWay(i, walledEnd);
    }
    if (walledEnd) {
      if (stages_[i].caution > 1) fail("search-limit", "The only way is too narrow to be sure of. Try a finer level.");
      noRoute_.walledIn(i + *walledEnd, i + 1 - *walledEnd, stages_[i].scheduled);
    }
    isSpoilt_ = firstWays_[i].empty();
  }
}

Steps Planner::findFirstWay(size_t stage, std::optional<size_t>& walledEnd) {
  const std::function<void(double)> onProgress = [&](double share) {
    report(0.9 * (static_cast<double>(stage) + share) / static_cast<double>(stages_.size()));
  };
  StageSearch search(stages_[stage]);
  co_yield search.findEnds();
  for (size_t end = 0; end < 2; ++end) {
    const double height = endHeights_[2 * stage + end] = search.heightAt(end);
    const bool isFree = search.isFree(end);
    if (!isFree || height != request_.stops[stage + end].height) co_yield checkStop(stage + end, height, isFree);
  }
  co_yield search.findWay(onProgress, firstWays_[stage]);
  walledEnd = search.walledEnd();
  if (!search.isCutShort()) co_return;
  fail("search-limit", "No route was found within half a degree of the way, and ", StageSearch::kMostBytes >> 20,
       " MB of memory, though there may be one. Give it a position in via, or a coarser level.");
}

Steps Planner::offer(const Flight& flight) {
  co_yield check_.run(flight);
  if (check_.conflicts().empty()) best_ = flight;
  for (const Conflict& conflict : check_.conflicts()) isSpoilt_ |= !check_.mayPass(conflict, horizon_);
}

}  // namespace bdg::plan
