#include "bindings/guard.h"

#include <emscripten/em_js.h>

#include <new>

// clang-format off
EM_JS_DEPS(guard, "$UTF8ToString");
EM_JS(void, leaveRefusal, (const char* code, const char* message), {
  Module['refusal'] = [UTF8ToString(code), UTF8ToString(message)];
});
// clang-format on

namespace bdg {

void refuse(const char* code, const char* message) { leaveRefusal(code, message); }

bool detail::shouldRetry(bool mayRetry) {
  try {
    throw;
  } catch (const Error& error) {
    refuse(error.code(), error.what());
  } catch (const std::bad_alloc&) {
    const CachesInUse inUse;
    if (freeCaches() && mayRetry) return true;
    refuse("out-of-memory", "There is not enough memory for this. Remove some zones, or ask for less at a time.");
  } catch (const std::length_error&) {
    refuse("too-large", "The input or its result is too large to hold in memory.");
  }
  return false;
}

}  // namespace bdg
