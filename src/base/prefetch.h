#pragma once

#include <cstddef>

namespace bdg {

/// Starts to bring some bytes into the cache. WebAssembly has no instruction for it, so this is a load that nothing
/// waits for. It pays in a short loop over many addresses, whose misses then overlap.
[[gnu::always_inline]] inline void prefetch(const void* address, size_t size = 1) {
  constexpr size_t kCacheLine = 64;
  const auto* bytes = static_cast<const volatile char*>(address);
  for (size_t at = 0; at + 1 < size; at += kCacheLine) [[maybe_unused]]
    const char byte = bytes[at];
  [[maybe_unused]] const char last = bytes[size - 1];
}

}  // namespace bdg
