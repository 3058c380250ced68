#include "query/route_check.h"

#include <unordered_set>

#include "base/sort.h"
#include "flight/cell_search.h"
#include "flight/contacts.h"

namespace bdg {
namespace {

constexpr int kStepsAtATime = 8;

/// In pieces. Contacts this close are one, cut in two by rounding.
constexpr double kHairline = 1e-9;

}  // namespace

RouteCheck::RouteCheck(const Airspace& airspace, IndexedRoute track, std::optional<int> level)
    : route_(std::move(track)), level_(level) {
  std::unordered_set<ZoneHandle> seen;
  for (size_t i = 0; i < route_.size(); ++i) {
    const Box reach = widened(route_.reachOf(i));
    if (i > 0 && reach == widened(route_.reachOf(i - 1))) continue;
    airspace.index().forEachOverlapping(reach, [&](const ZoneRef& zone) {
      if (seen.insert(zone->handle).second) candidates_.push_back({zone->handle, zone->volume, zone->schedule});
    });
  }
}

std::vector<ZoneHandle> RouteCheck::candidates() const {
  std::vector<ZoneHandle> handles;
  handles.reserve(candidates_.size());
  for (const Candidate& candidate : candidates_) handles.push_back(candidate.handle);
  return handles;
}

bool RouteCheck::advance() {
  for (int step = 0; step < kStepsAtATime && !candidates_.empty(); ++step) {
    const Candidate& candidate = candidates_.back();
    if (!segments_.empty()) {
      check(candidate, segments_.back());
      segments_.pop_back();
    } else if (candidate.volume) {
      segments_ = route_.near(widened(candidate.volume->extent()));
      sortBy(segments_);
      std::ranges::reverse(segments_);
    }
    if (segments_.empty()) candidates_.pop_back();
  }
  if (!candidates_.empty()) return false;
  sortBy(conflicts_, [](const Conflict& conflict) { return std::pair(conflict.start, conflict.zone); });
  return true;
}

void RouteCheck::check(const Candidate& candidate, uint32_t index) {
  const Segment segment = route_.segment(index);
  const Intervals active =
      segment.isTimed ? segment.during(candidate.schedule.activeIn(segment.period())) : Intervals(kThroughout);
  if (active.empty()) return;

  const Sweep sweep(segment, route_.reachOf(index));
  for (const Interval& contact : contactsWith(*candidate.volume, sweep, level_) & active) {
    const double start = index + contact.low;
    if (conflicts_.empty() || conflicts_.back().zone != candidate.handle || start > lastEnd_ + kHairline) {
      conflicts_.push_back({candidate.handle, start, segment.at(contact.low)});
    }
    Conflict& conflict = conflicts_.back();
    conflict.exit = segment.at(contact.high);
    if (level_ && !conflict.cell) conflict.cell = firstCell(*candidate.volume, sweep, *level_, contact);
    lastEnd_ = index + contact.high;
  }
}

}  // namespace bdg
