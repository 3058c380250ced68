#include "render/gl.h"

#include <emscripten/em_js.h>

// clang-format off
EM_JS_DEPS(gl, "$GL,$Emval,$UTF8ToString");
EM_JS(void, useContext, (emscripten::EM_VAL context), {
  const gl = Emval.toValue(context);
  GL.makeContextCurrent(GL.registerContext(gl, {majorVersion: 2}));
  delete gl.canvas.GLctxObject;
});
EM_JS(emscripten::EM_VAL, currentContext, (), { return Emval.toHandle(GLctx); });
EM_JS(bool, hasExtension, (const char* name), { return !!GLctx.getExtension(UTF8ToString(name)); });
EM_JS(void, uploadArray, (GLenum target, size_t offset, emscripten::EM_VAL array), {
  GLctx.bufferSubData(target, offset, Emval.toValue(array));
});
// clang-format on

namespace bdg::gl {

void makeCurrent(const emscripten::val& context) { useContext(context.as_handle()); }

emscripten::val context() { return emscripten::val::take_ownership(currentContext()); }

bool enableExtension(const char* name) { return hasExtension(name); }

void upload(GLenum target, size_t offset, const emscripten::val& array) {
  uploadArray(target, offset, array.as_handle());
}

void attach(const Renderbuffer& buffer, glm::ivec2 size, GLsizei samples, GLenum format, GLenum attachment) {
  glBindRenderbuffer(GL_RENDERBUFFER, buffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
  glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

void blit(glm::ivec2 size, GLbitfield buffers) {
  glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, buffers, GL_NEAREST);
}

}  // namespace bdg::gl
