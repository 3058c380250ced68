#pragma once

#include <optional>

#include "render/gl.h"

namespace bdg {

/// The pictures in which zones are built up, on their way to one framebuffer of the host's. Each `begin` sets the
/// state in which its picture is drawn to.
class ZoneTargets {
 public:
  /// The texture units that they use.
  enum Unit : uint8_t { kNearest, kColors, kWeights };

  /// `host` is a `WebGLFramebuffer`, or null for the canvas. It must be bound.
  ZoneTargets(emscripten::val host, glm::ivec2 size);

  [[nodiscard]] bool suits(const emscripten::val& host, glm::ivec2 size) const {
    return size == size_ && host.strictlyEquals(host_);
  }

  /// The first pass, which finds the nearest face at each pixel.
  void beginNearest() const;
  /// Tested against the host's depth.
  void beginTranslucent() const;
  /// Binds the host's framebuffer. Returns false if the zones are there already, and need no composite.
  [[nodiscard]] bool beginComposite() const;

 private:
  /// For transparency that does not depend on the order of drawing. It needs floats and a copy of the host's depth:
  /// without either, zones are blended straight into the host's picture.
  struct Sums {
    gl::Framebuffer framebuffer;
    gl::Texture colors, weights;
    gl::Renderbuffer depth;
  };

  void attach(const gl::Texture& texture, Unit unit, GLenum format, GLenum attachment) const;
  [[nodiscard]] bool matchHostDepth();
  void bindHost(GLenum target) const;

  emscripten::val host_;
  glm::ivec2 size_;
  gl::Framebuffer nearest_;
  gl::Texture nearestColor_;
  gl::Renderbuffer nearestDepth_;
  std::optional<Sums> sums_;
  bool hasDepth_ = false;
};

}  // namespace bdg
