#pragma once

#include "base/block_list.h"

namespace bdg {

/// A queue that gives its least item first. It never moves all its items at once, so a task can sort millions with it.
template <class T>
class Heap {
 public:
  [[nodiscard]] bool empty() const { return items_.empty(); }
  [[nodiscard]] const T& top() const { return items_[0]; }

  void push(const T& item) { rise(items_.push(item), item); }

  T pop() {
    const T least = items_[0];
    const T last = items_.pop();
    uint32_t hole = 0;
    for (uint32_t child = 1; child < items_.size(); hole = child, child = 2 * child + 1) {
      if (child + 1 < items_.size() && items_[child + 1] < items_[child]) ++child;
      items_[hole] = items_[child];
    }
    if (!empty()) rise(hole, last);
    return least;
  }

 private:
  void rise(uint32_t hole, const T& item) {
    for (; hole > 0 && item < items_[(hole - 1) / 2]; hole = (hole - 1) / 2) items_[hole] = items_[(hole - 1) / 2];
    items_[hole] = item;
  }

  BlockList<T> items_;
};

}  // namespace bdg
