#include "bindings/guard.h"

#include <emscripten/em_js.h>

#include <new>

// clang-format off
EM_JS_DEPS(guard, "$Emval");
EM_JS(void, leaveRefusal, (emscripten::EM_VAL refusal), {
  Module['refusal'] = Emval.toValue(refusal);
});
// clang-format on

namespace bdg {
namespace {

using emscripten::val;

/// It takes none of the module's memory, of which there may be none.
val toRefusal(const char* code, const char* message, const Error::Details& details) {
  val fields = val::object();
  for (const auto& [name, hasNumber, number, text] : details) {
    fields.set(val::u8string(name), hasNumber ? val(number) : val::u8string(text.c_str()));
  }
  val refusal = val::array();
  refusal.call<void>("push", val::u8string(code), val::u8string(message), fields);
  return refusal;
}

void refuse(const char* code, const char* message, const Error::Details& details = {}) {
  leaveRefusal(toRefusal(code, message, details).as_handle());
}

}  // namespace

val toRefusal(const Error& error) { return toRefusal(error.code(), error.what(), error.details()); }

bool detail::shouldRetry(bool mayRetry) {
  try {
    throw;
  } catch (const Error& error) {
    refuse(error.code(), error.what(), error.details());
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
