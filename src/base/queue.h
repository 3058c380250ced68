#pragma once

#include <utility>
#include <vector>

namespace bdg {

/// First in, first out. It does less than `std::deque`, and so adds less to what a page downloads.
template <class T>
class Queue {
 public:
  [[nodiscard]] size_t size() const { return items_.size() - first_; }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] const T& front() const { return items_[first_]; }

  void push(T item) { items_.push_back(std::move(item)); }

  /// It needs no memory.
  T pop() {
    T item = std::move(items_[first_++]);
    if (first_ >= size()) items_.erase(items_.begin(), items_.begin() + std::exchange(first_, 0));
    return item;
  }

 private:
  std::vector<T> items_;
  size_t first_ = 0;
};

}  // namespace bdg
