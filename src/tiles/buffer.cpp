#include "tiles/buffer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>
#include <new>

namespace bdg {
namespace {

constexpr std::align_val_t kAlignment{64};  // A matrix then fills one line of the cache.
constexpr size_t kSmallestPooled = size_t{32} << 10;
constexpr size_t kMostIdleBytes = size_t{24} << 20;

/// Eight sizes to each power of two.
size_t capacityFor(size_t size) {
  if (size < kSmallestPooled) return size;
  const size_t unit = std::bit_floor(size) / 8;
  return (size + unit - 1) / unit * unit;
}

class Pool {
 public:
  ~Pool() { trim(0, 0); }

  /// The last one given back that is large enough, and not half as large again.
  std::span<std::byte> take(size_t capacity) {
    const std::scoped_lock lock(mutex_);
    for (size_t i = count_; i-- > 0;) {
      if (idle_[i].size() >= capacity && idle_[i].size() < capacity + capacity / 2) return removeAt(i);
    }
    return {};
  }

  void give(std::span<std::byte> block) {
    const std::scoped_lock lock(mutex_);
    trim(kMostIdleBytes - block.size(), idle_.size() - 1);
    idle_[count_++] = block;
    bytes_ += block.size();
  }

  size_t bytes() {
    const std::scoped_lock lock(mutex_);
    return bytes_;
  }

  void clear() {
    const std::scoped_lock lock(mutex_);
    trim(0, 0);
  }

 private:
  std::span<std::byte> removeAt(size_t index) {
    const std::span<std::byte> block = idle_[index];
    std::shift_left(idle_.begin() + index, idle_.begin() + count_--, 1);
    bytes_ -= block.size();
    return block;
  }

  void trim(size_t bytes, size_t count) {
    while (bytes_ > bytes || count_ > count) ::operator delete(removeAt(0).data(), kAlignment);
  }

  std::mutex mutex_;
  std::array<std::span<std::byte>, 64> idle_;  ///< Oldest first. Fixed, so that giving back never allocates.
  size_t count_ = 0, bytes_ = 0;
};

Pool pool;

}  // namespace

Buffer::Buffer(size_t size) : size_(size) {
  const size_t capacity = capacityFor(size);
  std::span<std::byte> block = capacity >= kSmallestPooled ? pool.take(capacity) : std::span<std::byte>();
  if (block.empty()) block = {static_cast<std::byte*>(::operator new(capacity, kAlignment)), capacity};
  data_ = {block.data(), GiveBack{block.size()}};
}

void Buffer::GiveBack::operator()(std::byte* data) const {
  if (capacity >= kSmallestPooled && capacity <= kMostIdleBytes) {
    pool.give({data, capacity});
  } else {
    ::operator delete(data, kAlignment);
  }
}

size_t Buffer::idleBytes() { return pool.bytes(); }

void Buffer::freeIdle() { pool.clear(); }

}  // namespace bdg
