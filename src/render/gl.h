#pragma once

// WebGL's objects, each freed with its owner.

#include <GLES3/gl3.h>
#include <emscripten/val.h>

#include <cstddef>
#include <glm/vec2.hpp>

namespace bdg::gl {

/// Makes a `WebGL2RenderingContext` the one that all calls go to. Each context has its own instance of the module.
void makeCurrent(const emscripten::val& context);

/// The `WebGL2RenderingContext`, for objects that are the host's, which have no names here.
emscripten::val context();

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

/// Gives a renderbuffer its storage, and attaches it to the framebuffer that is bound.
void attach(const Renderbuffer& buffer, glm::ivec2 size, GLsizei samples, GLenum format, GLenum attachment);

/// Copies between the framebuffers that are bound.
void blit(glm::ivec2 size, GLbitfield buffers);

/// The locations of the shaders' attributes.
enum Attribute : GLubyte { kCorner, kNormal, kX, kY, kZ, kCentre, kColor, kSpan, kTraits, kTint };

}  // namespace bdg::gl
