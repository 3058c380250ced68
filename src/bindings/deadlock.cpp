// A pthread that dies keeps its locks, the allocator's among them, and the main thread can meet one of those before
// JavaScript has heard of the death. So every wait on the main thread is bounded, by the linker's `--wrap`.

#ifdef __EMSCRIPTEN_PTHREADS__

#include <emscripten/threading.h>

#include <algorithm>
#include <cerrno>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" int __real_emscripten_futex_wait(volatile void* address, uint32_t value, double milliseconds);

extern "C" int __wrap_emscripten_futex_wait(volatile void* address, uint32_t value, double milliseconds) {
  if (!emscripten_is_main_runtime_thread()) return __real_emscripten_futex_wait(address, value, milliseconds);

  // A living thread holds a lock for microseconds. Slices are counted, since a clock runs on while a computer sleeps.
  constexpr double kLongestWaitMs = 3000;
  static double waitedMs = 0;
  const double slice = std::min(milliseconds, kLongestWaitMs);
  const int result = __real_emscripten_futex_wait(address, value, slice);
  waitedMs = result == -ETIMEDOUT ? waitedMs + slice : 0;
  if (waitedMs >= kLongestWaitMs) __builtin_trap();  // web/runtime/module.ts then refuses every call.
  return result;
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

#endif
