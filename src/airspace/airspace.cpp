// Compiled for speed.
#include "airspace/airspace.h"

#include <utility>

namespace bdg {
namespace {

void restyle(Zone& zone, Change& change) {
  if (change.palette && *change.palette != zone.palette) {
    std::swap(zone.palette, *change.palette);
    ++zone.paletteVersion;
  }
  if (change.schedule) std::swap(zone.schedule, *change.schedule);
}

}  // namespace

void Airspace::commit(Batch& batch) {
  index_.reserve();
  batch.removed_.reserve(2 * batch.removals.size());
  for (uint32_t place = 0; place < batch.changes.size(); ++place) {
    Change& change = batch.changes[place];
    if (change.handle == kNoZone) continue;
    zones_.reserve(change.handle);
    if (!change.volume) change.clipScheduleTo(*zones_[change.handle]->volume);
  }

  // Nothing below needs memory.
  size_t lapses = 0;
  auto sameShape = batch.sameShapes.begin();
  for (uint32_t place = 0; place < batch.changes.size(); ++place) {
    Change& change = batch.changes[place];
    auto& [newcomer, item] = batch.newcomers_[place];
    const bool isSameShape = sameShape != batch.sameShapes.end() && *sameShape == place;
    sameShape += isSameShape ? 1 : 0;
    const std::shared_ptr<Zone>& present = zones_[change.handle];
    if (change.handle != kNoZone) log(change.handle);
    if (change.handle != kNoZone && !present) {
      newcomer->handle = change.handle;
      if (newcomer->role == Role::KeepIn) ++keepInCount_;
      zones_.set(std::move(newcomer));
      continue;
    }
    // One of the two entries lapses: the present zone's, or the newcomer's.
    ++lapses;
    if (present) restyle(*present, change);
    const bool isReshaped = present && newcomer && !isSameShape;
    if (isReshaped) reshape(*present, change.volume, newcomer->role);
    batch.tree_.entries[item] = isReshaped ? ZoneIndex::Entry{present, present->shapeVersion} : ZoneIndex::Entry();
  }
  for (const ZoneHandle handle : batch.removals) {
    std::shared_ptr<Zone> zone = zones_.take(handle);
    VolumeRef volume;
    reshape(*zone, volume);
    batch.removed_.push_back(std::move(volume));
    batch.removed_.push_back(std::move(zone));
    log(handle);
  }
  index_.add(std::move(batch.tree_));
  index_.noteLapses(lapses + batch.removals.size());
}

void Airspace::reshape(Zone& zone, VolumeRef& volume, Role role) {
  if (zone.volume && zone.role == Role::KeepIn) --keepInCount_;
  if (role == Role::KeepIn) ++keepInCount_;
  zone.role = role;
  zone.volume.swap(volume);
  ++zone.shapeVersion;
}

void Airspace::put(Change change) {
  Batch batch;
  batch.changes.push(std::move(change));
  batch.finish();
  commit(batch);
  while (!tidy()) continue;
}

/// It needs no memory, since it is the cure for a want of that.
void Airspace::remove(ZoneHandle handle) {
  VolumeRef volume;
  reshape(*zones_.take(handle), volume);
  log(handle);
  index_.noteLapses(1);
  while (!tidy()) continue;
}

void Airspace::setVisible(ZoneHandle handle, bool isVisible) {
  zones_[handle]->isVisible = isVisible;
  log(handle);
}

}  // namespace bdg
