#include "view/unmeasured_zones.h"

#include <algorithm>
#include <utility>

#include "volume/ground_needs.h"

namespace bdg {

std::optional<Box> UnmeasuredZones::boundsOf(const ZoneRef& zone) {
  const Volume& volume = *zone->volume;
  if (volume.surfaces() == nullptr) return std::nullopt;
  bool isMeasured = true;
  volume.forEachExtrusion(volume.extent(), [&](const Extrusion& extrusion) {
    if (extrusion.isMeasured()) return;
    isMeasured = false;
    surfaces_ = extrusion.limits().surfaces();
    extrusion.limits().forEachSurface([&](const HeightField& surface) {
      if (std::ranges::find(stores_, surface.store()) == stores_.end()) stores_.push_back(surface.store());
    });
  });
  if (isMeasured) {
    forget(zone->handle);
    return std::nullopt;
  }
  Entry& entry = zones_[zone->handle];
  if (entry.source != zone->volume) {
    entry = {zone, zone->volume};
    hasNewZones_ = true;
  }
  return (entry.sketch ? entry.sketch : entry.source)->bounds();
}

void UnmeasuredZones::poll(const std::function<void(ZoneHandle)>& hasMoved) {
  constexpr int kWorkInPoll = 4000, kWorkOfSketch = 20;
  if (!surfaces_) return;
  if (!isBusy() && (std::exchange(hasNewZones_, false) || revision_ != surfaces_->revision())) {
    revision_ = surfaces_->revision();
    next_ = 0;
  }
  auto each = zones_.lower_bound(next_);
  for (int work = 0; each != zones_.end() && work < kWorkInPoll; ++work) {
    auto& [zone, source, sketch] = each->second;
    if (zone->volume != source) {
      each = zones_.erase(each);
      continue;
    }
    if (!sketch || isOutdated(*sketch, *source)) {
      sketch = frozen(source);
      hasMoved(zone->handle);
      work += kWorkOfSketch;
    }
    ++each;
  }
  next_ = each == zones_.end() ? kNoZone : each->first;
}

bool UnmeasuredZones::requestGround(const Box& area, int shift) const {
  constexpr int kCoarsestBits = 26;
  bool isThere = true;
  for (SurfaceStore* store : stores_) {
    const int bits = std::max(std::min(shift, kCoarsestBits), store->surface().leafBits());
    forEachTile(flattened(area), bits, [&](const TileKey& key) { isThere &= store->request(key); });
  }
  return isThere;
}

}  // namespace bdg
