#include "query/route_zones.h"

#include <unordered_set>

namespace bdg {
namespace {

/// A run of segments no wider than this, 250 m, is looked up as one.
constexpr Int kShortRun = 16'384;

bool isKeepIn(const VolumeRef& volume) { return volume->role() == Role::KeepIn; }

}  // namespace

Steps RouteZones::find(const Airspace& airspace, const IndexedRoute& route, std::optional<int> level, bool allKeepIns) {
  const uint64_t revision = airspace.revision();
  std::unordered_set<ZoneHandle> seen;
  std::vector<ZoneHandle> handles;
  const auto note = [&](ZoneHandle handle) {
    if (seen.insert(handle).second) handles.push_back(handle);
  };
  double cost = 0;
  const ZoneIndex::Visitor noteZone = [&](const ZoneRef& zone) {
    note(zone->handle);
    cost += 5;
  };

  const std::span<const BoxTree::Node> nodes = route.tree().nodes();
  const Int3 widest = route.reachOf(0).size() + kShortRun;
  Box last;
  for (uint32_t node = 0; node < nodes.size();) {
    Box reach = level ? nodes[node].bounds.roundedOut(stepOf(*level)) : nodes[node].bounds;
    if (route.segmentsIn(node) > 1 && glm::any(glm::greaterThan(nodes[node].bounds.size(), widest))) {
      ++node;
      continue;
    }
    // What is under the ground may be held by a keep-in zone that stands on it.
    if (airspace.keepInCount() > 0) reach.high.z = kHeightLimit;
    if (!last.contains(reach)) airspace.index().forEachOverlapping(last = reach, noteZone);
    node = nodes[node].end;
    co_yield 50 + std::exchange(cost, 0);
  }

  const auto isNear = [&](const ZoneRef& zone) {
    if (overlapsAtAnyTurn(zone->volume->extent(), level ? route.reach().roundedOut(stepOf(*level)) : route.reach()) ||
        isKeepIn(zone->volume))
      note(zone->handle);
  };
  if (!airspace.forEachChangeSince(revision, note)) airspace.forEachZone(isNear);
  hasKeepIns = airspace.keepInCount() > 0;
  if (hasKeepIns && allKeepIns) {
    airspace.forEachZone([&](const ZoneRef& zone) {
      if (isKeepIn(zone->volume)) note(zone->handle);
    });
  }
  candidates.reserve(handles.size());
  for (const ZoneHandle handle : handles) {
    if (const ZoneRef zone = airspace.find(handle)) candidates.push_back({handle, zone->volume, zone->schedule});
  }
}

void RouteZones::keepOnly(const std::function<bool(ZoneHandle)>& counts) {
  std::erase_if(candidates, [&](const Candidate& candidate) { return !counts(candidate.handle); });
  hasKeepIns = std::ranges::any_of(candidates, isKeepIn, &Candidate::volume);
}

}  // namespace bdg
