#pragma once

#include <array>
#include <map>

#include "airspace/zone.h"

namespace bdg {

/// Zones by their handles. Those are given out in order and never again, so it has pages, which go when they are empty.
class ZoneTable {
 public:
  using Slot = std::shared_ptr<Zone>;

  /// Null if there is no such zone.
  [[nodiscard]] const Slot& operator[](ZoneHandle handle) const {
    static const Slot kNone;
    const Page* page = find(handle);
    return page == nullptr ? kNone : page->slots[handle % kPageSize];
  }

  /// After this, `set` needs no memory for the handle.
  void reserve(ZoneHandle handle) {
    if (find(handle) == nullptr) pages_[handle / kPageSize];
  }

  /// Fills an empty slot.
  void set(Slot zone) {
    Page& page = *find(zone->handle);
    ++page.size;
    page.slots[zone->handle % kPageSize] = std::move(zone);
  }

  Slot take(ZoneHandle handle) {
    const auto page = pages_.find(handle / kPageSize);
    Slot zone = std::move(page->second.slots[handle % kPageSize]);
    last_ = nullptr;
    if (--page->second.size == 0) pages_.erase(page);
    return zone;
  }

  /// In the order of their handles.
  void forEach(auto&& visit) const {
    for (const auto& [number, page] : pages_) {
      for (const Slot& zone : page.slots) {
        if (zone) visit(ZoneRef(zone));
      }
    }
  }

 private:
  static constexpr uint32_t kPageSize = 128;

  struct Page {
    std::array<Slot, kPageSize> slots;
    uint32_t size = 0;
  };

  using Pages = std::map<uint32_t, Page>;

  Page* find(ZoneHandle handle) const {
    if (last_ == nullptr || last_->first != handle / kPageSize) {
      const auto page = pages_.find(handle / kPageSize);
      if (page == pages_.end()) return nullptr;
      last_ = &*page;
    }
    return &last_->second;
  }

  mutable Pages pages_;
  mutable Pages::value_type* last_ = nullptr;  ///< Handles mostly come in order.
};

}  // namespace bdg
