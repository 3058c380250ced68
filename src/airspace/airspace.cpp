#include "airspace/airspace.h"

#include <utility>

namespace bdg {

Zone& Airspace::change(ZoneHandle handle) {
  ++revision_;
  return *zones_.at(handle);
}

void Airspace::setVolume(ZoneHandle handle, VolumeRef volume) {
  if (!zones_.contains(handle)) zones_.emplace(handle, std::make_shared<Zone>(Zone{.handle = handle}));
  Zone& zone = change(handle);
  zone.bounds = toOrientedBox(volume->bounds());
  if (std::exchange(zone.volume, std::move(volume))) index_.noteLapse();
  index_.add(zones_.at(handle));
}

void Airspace::setPalette(ZoneHandle handle, std::vector<Color> palette) {
  Zone& zone = change(handle);
  if (palette == zone.palette) return;
  zone.palette = std::move(palette);
  ++zone.paletteVersion;
}

void Airspace::setSchedule(ZoneHandle handle, Schedule schedule) { change(handle).schedule = std::move(schedule); }

void Airspace::setVisible(ZoneHandle handle, bool isVisible) { change(handle).isVisible = isVisible; }

void Airspace::remove(ZoneHandle handle) {
  if (!zones_.contains(handle)) return;
  change(handle).volume.reset();
  zones_.erase(handle);
  if (zones_.empty()) zones_ = decltype(zones_)();
  index_.noteLapse();
}

}  // namespace bdg
