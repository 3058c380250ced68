#include "view/timed_combinations.h"

#include "volume/combined.h"

namespace bdg {

bool TimedCombinations::follow(const ZoneRef& zone) {
  const Volume& volume = *zone->volume;
  if (typeid(volume) != typeid(CombinedVolume)) return false;
  Entry& entry = entries_[zone->handle];
  entry.zone = zone;
  refresh(entry);
  return entry.timed != nullptr;
}

void TimedCombinations::forgetOutdated() {
  std::erase_if(entries_, [](const auto& each) { return each.second.zone->volume != each.second.source; });
}

void TimedCombinations::setTime(std::optional<double> time, const std::function<void(ZoneHandle)>& changed) {
  time_ = time;
  forgetOutdated();
  for (auto& [handle, entry] : entries_) {
    if (refresh(entry)) changed(handle);
  }
}

const VolumeRef& TimedCombinations::volumeOf(const Zone& zone) const {
  const auto found = entries_.find(zone.handle);
  const bool isTimed = found != entries_.end() && found->second.timed && found->second.source == zone.volume;
  return isTimed ? found->second.timed : zone.volume;
}

bool TimedCombinations::refresh(Entry& entry) const {
  const VolumeRef& source = entry.zone->volume;
  std::vector<uint8_t> active;
  VolumeRef timed = asCombined(*source)->withPermitsOnlyIf(
      [&](const Schedule& schedule) -> bool { return active.emplace_back(!time_ || schedule.isActiveAt(*time_)); });
  if (entry.source == source && entry.activeMembers == active) return false;
  entry = {entry.zone, source, std::move(timed), std::move(active)};
  return true;
}

}  // namespace bdg
