#include "airspace/batch.h"

#include "flight/corridor.h"

namespace bdg {
namespace {

constexpr size_t kZonesAtATime = 4096;

/// Returns whether there was any.
template <class T>
bool dropSome(std::vector<T>& list) {
  const size_t count = std::min(list.size(), kZonesAtATime);
  list.resize(list.size() - count);
  return count > 0;
}

template <class T>
bool dropSome(BlockList<T>& list) {
  const size_t count = std::min<size_t>(list.size(), kZonesAtATime);
  for (size_t i = 0; i < count; ++i) list.pop();
  return count > 0;
}

std::shared_ptr<Zone> zoneOf(const Change& change) {
  auto zone = std::make_shared<Zone>();
  zone->volume = change.volume;
  zone->role = change.volume->role();
  if (change.palette) zone->palette = *change.palette;
  if (change.schedule) zone->schedule = *change.schedule;
  return zone;
}

}  // namespace

void Change::clipScheduleTo(const Volume& shape) {
  if (const Corridor* flight = schedule ? asMoving(shape) : nullptr) schedule->clipTo(flight->route().period());
}

std::vector<const Volume*> Batch::volumes() const {
  std::vector<const Volume*> volumes(changes.size());
  for (uint32_t place = 0; place < changes.size(); ++place) volumes[place] = changes[place].volume.get();
  return volumes;
}

Steps Batch::run() {
  const uint32_t size = changes.size();
  newcomers_.resize(size);
  std::vector<CoarseBox> extents(size);
  co_yield size;
  for (uint32_t place = 0; place < size; ++place) {
    Change& change = changes[place];
    if (!change.volume) continue;
    const Volume& volume = *change.volume;
    change.clipScheduleTo(volume);
    newcomers_[place].zone = zoneOf(change);
    extents[place] = CoarseBox::around(volume.extent());
    tree_.top = std::max(tree_.top, volume.bounds().high.z);
    co_yield costOfExtent(volume);
  }
  PackedTreeBuilder builder(std::move(extents));
  do co_yield size;
  while (!builder.advance());
  co_yield size;
  tree_.boxes = builder.take();
  tree_.entries.resize(size);
  for (uint32_t item = 0; item < size; ++item) {
    Newcomer& newcomer = newcomers_[builder.order(item)];
    newcomer.item = item;
    tree_.entries[item] = {newcomer.zone, Zone::kFirstShape};
    co_yield 5;
  }
}

bool Batch::release() { return !dropSome(changes) && !dropSome(newcomers_) && !dropSome(removed_); }

}  // namespace bdg
