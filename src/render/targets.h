#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <memory>

#include "render/gl.h"

namespace bdg {

/// The pictures that a frame is built up in, for one size of canvas. Each `begin` clears one, and sets the state in
/// which it is drawn to.
class Targets {
 public:
  /// The texture units on which the pictures stay bound.
  enum Unit : uint8_t { kOpaque, kNearest, kColors, kWeights };

  explicit Targets(glm::ivec2 size);

  [[nodiscard]] glm::ivec2 size() const { return size_; }

  void beginOpaque(const glm::vec3& background, bool isMultisampled);
  void endOpaque() const;
  /// The shells' first pass.
  void beginNearest() const;
  /// Tested against the opaque picture's depth.
  void beginTranslucent() const;
  /// With `copiesOpaque` the canvas gets the opaque picture, and else it is left to be drawn over.
  void beginCanvas(bool copiesOpaque) const;

 private:
  struct Multisampled {
    gl::Framebuffer framebuffer;
    gl::Renderbuffer color, depth;
  };

  void attach(const gl::Texture& texture, Unit unit, GLenum format, GLenum attachment) const;
  void attach(const gl::Renderbuffer& buffer, GLsizei samples, GLenum format, GLenum attachment) const;
  void copy(GLuint from, GLuint to, GLbitfield what) const;

  glm::ivec2 size_;
  bool hasFloats_;
  gl::Framebuffer opaque_, nearest_, translucent_;
  gl::Texture opaqueColor_, nearestColor_, colors_, weights_;
  gl::Renderbuffer depth_, nearestDepth_;
  std::unique_ptr<Multisampled> multisampled_;
};

}  // namespace bdg
