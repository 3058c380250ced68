#include "airspace/batch.h"

#include "flight/corridor.h"

namespace bdg {
namespace {

constexpr size_t kZonesAtATime = 4096;

/// Returns whether there was any.
bool dropSome(auto& list) {
  const size_t count = std::min(list.size(), kZonesAtATime);
  list.resize(list.size() - count);
  return count > 0;
}

}  // namespace

void Change::clipScheduleTo(const Volume& shape) {
  const Corridor* flight = asMoving(shape);
  if (flight != nullptr && schedule) schedule->clipTo(flight->route().period());
}

bool Batch::advance() {
  if (builder_) {
    if (!builder_->advance()) return false;
    tree_.boxes = builder_->take();
    tree_.entries.resize(changes.size());
    return true;
  }
  zones_.reserve(changes.size());
  extents_.reserve(changes.size());
  for (const size_t end = std::min(zones_.size() + kZonesAtATime, changes.size()); zones_.size() < end;) {
    Change& change = changes[zones_.size()];
    const VolumeRef& volume = change.volume;
    zones_.push_back(volume ? std::make_shared<Zone>() : nullptr);
    extents_.push_back(volume ? CoarseBox::around(volume->extent()) : CoarseBox());
    if (!volume) continue;
    change.clipScheduleTo(*volume);
    zones_.back()->role = volume->role();
    tree_.top = std::max(tree_.top, volume->bounds().high.z);
  }
  if (zones_.size() == changes.size()) builder_.emplace(std::move(extents_));
  return false;
}

double Batch::progress() const {
  return builder_ ? (1 + builder_->progress()) / 2 : 0.5 * zones_.size() / std::max<size_t>(changes.size(), 1);
}

bool Batch::release() { return !dropSome(changes) && !dropSome(zones_) && !dropSome(removed_); }

}  // namespace bdg
