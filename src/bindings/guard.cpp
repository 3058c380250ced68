#include "bindings/guard.h"

#include <emscripten/em_js.h>

// clang-format off
EM_JS_DEPS(guard, "$UTF8ToString");
EM_JS(void, leaveRefusal, (const char* code, const char* message), {
  Module['refusal'] = [UTF8ToString(code), UTF8ToString(message)];
});
// clang-format on

void bdg::refuse(const char* code, const char* message) { leaveRefusal(code, message); }
