#include "airspace/airspace.h"

#include <utility>

namespace bdg {

void Airspace::makeRoomFor(std::span<const Change> changes) {
  try {
    for (const Change& change : changes) {
      std::shared_ptr<Zone>& zone = zones_[change.handle];
      if (!zone) zone = std::make_shared<Zone>(Zone{.handle = change.handle});
      if (change.volume) index_.add(zone, change.volume);
    }
  } catch (...) {
    std::erase_if(zones_, [](const auto& entry) { return !entry.second || !entry.second->volume; });
    index_.noteLapses(changes.size());
    throw;
  }
}

void Airspace::put(std::span<Change> changes) {
  makeRoomFor(changes);
  size_t replaced = 0;
  for (Change& change : changes) {
    Zone& zone = *zones_.at(change.handle);
    if (change.volume) {
      zone.bounds = toOrientedBox(change.volume->bounds());
      if (std::exchange(zone.volume, std::move(change.volume))) ++replaced;
    }
    if (!change.palette.empty() && change.palette != zone.palette) {
      zone.palette = std::move(change.palette);
      ++zone.paletteVersion;
    }
    if (change.schedule) zone.schedule = std::move(*change.schedule);
  }
  if (replaced > 0) index_.noteLapses(replaced);
  ++revision_;
}

void Airspace::setVisible(ZoneHandle handle, bool isVisible) {
  zones_.at(handle)->isVisible = isVisible;
  ++revision_;
}

void Airspace::remove(ZoneHandle handle) {
  zones_.at(handle)->volume.reset();
  zones_.erase(handle);
  if (zones_.empty()) zones_ = decltype(zones_)();
  index_.noteLapses(1);
  ++revision_;
}

}  // namespace bdg
