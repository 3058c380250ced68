#pragma once

#include <list>

#include "view/options.h"

namespace bdg {

/// The tiles that are kept though not in use, least recently used first. Every operation takes constant time.
class Cache {
 public:
  /// Something that can wait in the cache. It leaves by itself when it is destroyed.
  class Entry {
   public:
    Entry() = default;
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    virtual ~Entry() { leaveCache(); }

    /// Returns whether it was there.
    bool leaveCache();

    /// Frees what it holds, and leaves.
    virtual void evict() = 0;

   private:
    friend Cache;

    Cache* cache_ = nullptr;
    int level_ = 0;
    double cells_ = 0;
    std::list<Entry*>::iterator amongAll_, amongLevel_;
  };

  void put(Entry& entry, int level, uint32_t cells);

  /// Evicts until it is within the caps.
  void trim(const ByLevel<double>& tiles, const ByLevel<double>& cells);

  [[nodiscard]] size_t tiles() const { return entries_[0].size(); }
  [[nodiscard]] double cells() const { return cells_[0]; }

 private:
  ByLevel<std::list<Entry*>> entries_;
  ByLevel<double> cells_;
};

}  // namespace bdg
