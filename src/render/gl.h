#pragma once

// WebGL's objects, each freed with its owner.

#include <GLES3/gl3.h>
#include <emscripten/val.h>

#include <cstddef>

namespace bdg::gl {

/// Makes a `WebGL2RenderingContext` the one that all calls go to. Each viewer has its own instance of the module.
void adopt(const emscripten::val& context);

bool enableExtension(const char* name);

/// Copies a typed array into the buffer bound to `target`. WebGL reads it where it lies, in any module's memory.
void upload(GLenum target, size_t offset, const emscripten::val& array);

template <auto Create, auto Delete>
class Object {
 public:
  Object() { Create(1, &name_); }
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  ~Object() { Delete(1, &name_); }

  operator GLuint() const { return name_; }

 private:
  GLuint name_ = 0;
};

using Buffer = Object<glGenBuffers, glDeleteBuffers>;
using VertexArray = Object<glGenVertexArrays, glDeleteVertexArrays>;
using Texture = Object<glGenTextures, glDeleteTextures>;
using Renderbuffer = Object<glGenRenderbuffers, glDeleteRenderbuffers>;
using Framebuffer = Object<glGenFramebuffers, glDeleteFramebuffers>;

/// The locations of the shaders' attributes.
enum Attribute : GLubyte { kCorner, kNormal, kX, kY, kZ, kCentre, kColor, kSpan, kTraits };

}  // namespace bdg::gl
