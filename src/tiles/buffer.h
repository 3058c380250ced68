#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace bdg {

/// Uninitialised bytes, aligned for SIMD, from a pool that all threads share. Memory that was written a moment ago
/// is still in the processor's cache and needs no new pages, which makes generation several times as fast.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(size_t size);

  [[nodiscard]] std::span<std::byte> bytes() const { return {data_.get(), size_}; }

  /// The bytes that wait in the pool. They are capped.
  static size_t idleBytes();
  static void freeIdle();

 private:
  struct GiveBack {
    size_t capacity;
    void operator()(std::byte* data) const;
  };

  std::unique_ptr<std::byte, GiveBack> data_{nullptr, GiveBack{0}};
  size_t size_ = 0;
};

}  // namespace bdg
