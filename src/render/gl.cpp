#include "render/gl.h"

#include <emscripten/em_js.h>

// clang-format off
EM_JS_DEPS(gl, "$GL,$Emval,$UTF8ToString");
EM_JS(void, adoptContext, (emscripten::EM_VAL context), {
  GL.makeContextCurrent(GL.registerContext(Emval.toValue(context), {majorVersion: 2}));
});
EM_JS(bool, hasExtension, (const char* name), { return !!GLctx.getExtension(UTF8ToString(name)); });
EM_JS(void, uploadArray, (GLenum target, size_t offset, emscripten::EM_VAL array), {
  GLctx.bufferSubData(target, offset, Emval.toValue(array));
});
// clang-format on

namespace bdg::gl {

void adopt(const emscripten::val& context) { adoptContext(context.as_handle()); }

bool enableExtension(const char* name) { return hasExtension(name); }

void upload(GLenum target, size_t offset, const emscripten::val& array) {
  uploadArray(target, offset, array.as_handle());
}

}  // namespace bdg::gl
