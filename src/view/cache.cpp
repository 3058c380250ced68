#include "view/cache.h"

namespace bdg {

bool Cache::Entry::leaveCache() {
  if (cache_ == nullptr) return false;
  cache_->entries_[0].erase(amongAll_);
  cache_->entries_[level_].erase(amongLevel_);
  cache_->cells_.add(level_, -cells_);
  cache_ = nullptr;
  return true;
}

void Cache::put(Entry& entry, int level, uint32_t cells) {
  entry.leaveCache();
  // Both allocations come first, so that running out of memory leaves all as it was.
  std::list<Entry*> links{&entry, &entry};
  entry.amongAll_ = links.begin();
  entries_[0].splice(entries_[0].end(), links, links.begin());
  entry.amongLevel_ = links.begin();
  entries_[level].splice(entries_[level].end(), links);
  cells_.add(level, cells);
  entry.cache_ = this;
  entry.level_ = level;
  entry.cells_ = cells;
}

void Cache::trim(const ByLevel<double>& tiles, const ByLevel<double>& cells) {
  for (int level = kFinestLevel; level >= 0; --level) {
    const std::list<Entry*>& entries = entries_[level];
    while (static_cast<double>(entries.size()) > tiles[level] || cells_[level] > cells[level]) entries.front()->evict();
  }
}

}  // namespace bdg
