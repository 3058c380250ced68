#include "airspace/route_check.h"

#include <unordered_set>

#include "base/sort.h"
#include "cover/cell_search.h"

namespace bdg {
namespace {

constexpr int kStepsAtATime = 8;

/// In pieces. Contacts this close are one, cut in two by rounding.
constexpr double kHairline = 1e-9;

}  // namespace

RouteCheck::RouteCheck(const Airspace& airspace, Track track, std::optional<int> level)
    : track_(std::move(track)), level_(level) {
  std::unordered_set<ZoneHandle> seen;
  for (size_t i = 0; i < track_.size(); ++i) {
    const Box reach = widened(track_.reachOf(i));
    if (i > 0 && reach == widened(track_.reachOf(i - 1))) continue;
    airspace.index().forEachOverlapping(reach, [&](const ZoneRef& zone) {
      if (seen.insert(zone->handle).second) suspects_.push_back({zone->handle, zone->volume, zone->schedule});
    });
  }
}

std::vector<ZoneHandle> RouteCheck::suspects() const {
  std::vector<ZoneHandle> handles;
  handles.reserve(suspects_.size());
  for (const Suspect& suspect : suspects_) handles.push_back(suspect.handle);
  return handles;
}

bool RouteCheck::advance() {
  for (int step = 0; step < kStepsAtATime && !suspects_.empty(); ++step) {
    const Suspect& suspect = suspects_.back();
    if (!pieces_.empty()) {
      check(suspect, pieces_.back());
      pieces_.pop_back();
    } else if (suspect.volume) {
      pieces_ = track_.near(widened(suspect.volume->extent()));
      sortBy(pieces_);
      std::ranges::reverse(pieces_);
    }
    if (pieces_.empty()) suspects_.pop_back();
  }
  if (!suspects_.empty()) return false;
  sortBy(conflicts_, [](const Conflict& conflict) { return std::pair(conflict.start, conflict.zone); });
  return true;
}

void RouteCheck::check(const Suspect& suspect, uint32_t index) {
  const Piece piece = track_.piece(index);
  const Intervals active =
      piece.isTimed ? piece.during(suspect.schedule.activeIn(piece.period())) : Intervals(kThroughout);
  if (active.empty()) return;

  const Pass pass(piece, track_.reachOf(index));
  for (const Interval& contact : suspect.volume->contacts(pass, level_) & active) {
    const double start = index + contact.low;
    if (conflicts_.empty() || conflicts_.back().zone != suspect.handle || start > lastEnd_ + kHairline) {
      conflicts_.push_back({suspect.handle, start, piece.at(contact.low)});
    }
    Conflict& conflict = conflicts_.back();
    conflict.exit = piece.at(contact.high);
    if (level_ && !conflict.cell) conflict.cell = firstCell(*suspect.volume, pass, *level_, contact);
    lastEnd_ = index + contact.high;
  }
}

}  // namespace bdg
