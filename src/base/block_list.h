#pragma once

#include <cstdint>
#include <vector>

namespace bdg {

/// A list that grows without ever moving its items, so that no step of a task has to copy millions of them.
/// It does less than `std::deque`, and so adds less to what a page downloads.
template <class T>
class BlockList {
 public:
  [[nodiscard]] uint32_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  T& operator[](uint32_t index) { return blocks_[index / kBlock][index % kBlock]; }
  const T& operator[](uint32_t index) const { return blocks_[index / kBlock][index % kBlock]; }

  /// Returns its index.
  uint32_t push(T item) {
    if (size_ == blocks_.size() * kBlock) blocks_.emplace_back().reserve(kBlock);
    blocks_[size_ / kBlock].push_back(std::move(item));
    return size_++;
  }

  T pop() {
    std::vector<T>& block = blocks_[--size_ / kBlock];
    T last = std::move(block.back());
    block.pop_back();
    return last;
  }

 private:
  static constexpr uint32_t kBlock = 1024;

  std::vector<std::vector<T>> blocks_;
  uint32_t size_ = 0;
};

}  // namespace bdg
