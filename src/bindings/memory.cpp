// What lets the module outlive a want of memory.

#include <emscripten/em_js.h>
#include <emscripten/threading.h>

#include <new>

#include "bindings/guard.h"
#include "tiles/buffer.h"

// clang-format off
EM_JS_DEPS(memory, "$Emval,$lengthBytesUTF8,$stringToUTF8");
EM_JS(size_t, utf8Length, (emscripten::EM_VAL text), { return lengthBytesUTF8(Emval.toValue(text)); });
EM_JS(void, writeUtf8, (emscripten::EM_VAL text, char* out, size_t room), {
  stringToUTF8(Emval.toValue(text), out, room);
});
// clang-format on

namespace bdg {
namespace {

/// `operator new` tries again if this returns. The caches are the main thread's, and the pool is everyone's.
void findMemory() {
  if (Buffer::idleBytes() > 0) return Buffer::freeIdle();
  if (!emscripten_is_main_runtime_thread() || CachesInUse::isSo) throw std::bad_alloc();
  const CachesInUse inUse;
  if (!freeCaches()) throw std::bad_alloc();
}

EMSCRIPTEN_BINDINGS(memory) { std::set_new_handler(&findMemory); }

}  // namespace

std::string detail::Wire<const std::string&>::in(const emscripten::val& text) {
  std::string bytes(utf8Length(text.as_handle()), '\0');
  writeUtf8(text.as_handle(), bytes.data(), bytes.size() + 1);
  return bytes;
}

}  // namespace bdg
