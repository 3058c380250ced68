// Compiled for speed.
#include "view/shown_zones.h"

#include <algorithm>
#include <utility>

#include "base/sort.h"
#include "volume/painted.h"
#include "volume/prism.h"

namespace bdg {
namespace {

/// Beyond this many changes, it is as quick to look at all the zones.
constexpr size_t kMostChanges = 1024;
/// A box cannot stand in for a zone of more ticks than this, about 1°, for the Earth's curve.
constexpr Int kLargestMember = Int{1} << 23;

/// Nearly all of a city are prisms, which are quicker to tell than what they derive from.
bool isPainted(const Volume& volume) { return typeid(volume) != typeid(Prism) && asPainted(volume) != nullptr; }

}  // namespace

bool ShownZones::hasMark(ZoneHandle handle, Mark mark) const {
  const std::vector<bool>& marks = marks_[static_cast<size_t>(mark)];
  return handle < marks.size() && marks[handle];
}

void ShownZones::setMark(ZoneHandle handle, Mark mark, bool isOn) {
  if (hasMark(handle, mark) == isOn) return;
  noteChange(handle);
  std::vector<bool>& marks = marks_[static_cast<size_t>(mark)];
  marks.resize(std::max<size_t>(marks.size(), handle + 1));
  marks[handle] = isOn;
}

void ShownZones::noteChange(ZoneHandle handle) {
  if (changed_ && changed_->size() == kMostChanges) changed_.reset();
  if (changed_) changed_->push_back(handle);
}

bool ShownZones::isShown(const Zone& zone) const {
  return zone.isVisible && !hasMark(zone.handle, Mark::FilteredOut) && isActive(zone);
}

uint8_t ShownZones::traitsOf(const Zone& zone) const {
  return (hasOpenTops_ && zone.volume->isUnlimited() ? kOpenTop : 0) |
         (hasMark(zone.handle, Mark::Selected) ? kSelected : 0) | (zone.volume->role() == Role::KeepIn ? kKeepIn : 0);
}

TileSpec ShownZones::lookOf(const Zone& zone) const {
  TileSpec look = look_;
  if (isPainted(*zone.volume)) look.kind = TileKind::Boxes;
  return look;
}

bool ShownZones::sync(const ViewOptions& options) {
  const TileSpec look{.kind = options.style,
                      .finest = options.level,
                      .slice = options.slice ? std::optional(heightTick(*options.slice)) : std::nullopt};
  const bool hasOpenTops = options.unlimitedHeight != kNoLimit;
  if (std::exchange(look_, look) != look || std::exchange(hasOpenTops_, hasOpenTops) != hasOpenTops) {
    hasOpenTops_ = hasOpenTops;
    clusterTrees_.clear();
    changed_.reset();
  }
  if (!airspace_.forEachChangeSince(revision_, [&](ZoneHandle handle) { noteChange(handle); })) changed_.reset();
  revision_ = airspace_.revision();
  if (std::exchange(time_, options.time) != time_) {
    for (const auto& [zone, wasActive] : scheduled_) {
      if (isActive(*zone) != wasActive) noteChange(zone->handle);
    }
    combinations_.setTime(time_, [&](ZoneHandle handle) { noteChange(handle); });
  }
  unmeasured_.poll([&](ZoneHandle handle) { noteChange(handle); });
  if (changed_ && changed_->empty()) return false;

  // Should memory run out on the way, the next call starts from nothing.
  std::optional<std::vector<ZoneHandle>> changed = std::exchange(changed_, std::nullopt);
  Additions additions;
  combinations_.forgetOutdated();
  if (changed) {
    sortBy(*changed);
    changed->erase(std::ranges::unique(*changed).begin(), changed->end());
    std::erase_if(scheduled_,
                  [&](const Scheduled& each) { return std::ranges::binary_search(*changed, each.zone->handle); });
    for (const ZoneHandle handle : *changed) {
      standalone_.erase(handle);
      if (const ZoneRef& zone = airspace_.find(handle)) {
        add(zone, additions);
      } else {
        unmeasured_.forget(handle);
      }
    }
  } else {
    scheduled_ = {};
    standalone_.clear();
    airspace_.forEachZone([&](const ZoneRef& zone) { add(zone, additions); });
  }
  for (size_t traits = 0; traits < additions.size(); ++traits) {
    if (traits == clusterTrees_.size()) clusterTrees_.emplace_back(airspace_, look_, traits);
    clusterTrees_[traits].replace(changed, std::move(additions[traits]));
  }
  changed_.emplace();
  return true;
}

void ShownZones::add(const ZoneRef& zone, Additions& additions) {
  if (!zone->schedule.windows.empty()) scheduled_.push_back({zone, isActive(*zone)});
  const bool isTimed = combinations_.follow(zone);
  if (!isShown(*zone)) return;
  const Box bounds = zone->volume->bounds();
  if (bounds.empty()) return;

  // A stand-in has one colour, and is larger than its zones, which a keep-in zone must not look.
  const uint8_t traits = traitsOf(*zone);
  const Int3 size = bounds.size();
  if (isTimed || (traits & kKeepIn) != 0 || isPainted(*zone->volume) ||
      std::max({size.x, size.y, size.z}) > kLargestMember) {
    if (!drawnRegion(bounds, lookOf(*zone)).empty()) standalone_.try_emplace(zone->handle, zone);
    return;
  }
  const std::optional<Box> sketched = unmeasured_.boundsOf(zone);
  const Box region = drawnRegion(sketched.value_or(bounds), look_);
  if (region.empty()) return;
  additions[traits].emplace_back(*zone, region, look_.kind == TileKind::Boxes).isUnmeasured = sketched.has_value();
}

}  // namespace bdg
