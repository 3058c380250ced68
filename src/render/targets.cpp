#include "render/targets.h"

#include <array>
#include <glm/vec4.hpp>

namespace bdg {
namespace {

/// WebGL2 always has this many.
constexpr GLsizei kSamples = 4;

void beginWithDepth(GLuint framebuffer, const glm::vec4& color) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glDisable(GL_BLEND);
  glEnable(GL_DEPTH_TEST);
  glDepthMask(GL_TRUE);
  glClearColor(color.r, color.g, color.b, color.a);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

}  // namespace

Targets::Targets(glm::ivec2 size)
    : size_(size),
      hasFloats_(gl::enableExtension("EXT_color_buffer_float") || gl::enableExtension("EXT_color_buffer_half_float")) {
  glBindFramebuffer(GL_FRAMEBUFFER, opaque_);
  attach(opaqueColor_, kOpaque, GL_RGBA8, GL_COLOR_ATTACHMENT0);
  attach(depth_, 0, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);

  glBindFramebuffer(GL_FRAMEBUFFER, nearest_);
  attach(nearestColor_, kNearest, GL_RGBA8, GL_COLOR_ATTACHMENT0);
  attach(nearestDepth_, 0, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);

  glBindFramebuffer(GL_FRAMEBUFFER, translucent_);
  attach(colors_, kColors, hasFloats_ ? GL_RGBA16F : GL_RGBA8, GL_COLOR_ATTACHMENT0);
  attach(weights_, kWeights, hasFloats_ ? GL_R16F : GL_R8, GL_COLOR_ATTACHMENT1);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_);
  constexpr std::array<GLenum, 2> kBoth{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
  glDrawBuffers(kBoth.size(), kBoth.data());
}

void Targets::beginOpaque(const glm::vec3& background, bool isMultisampled) {
  if (!isMultisampled) {
    multisampled_.reset();
  } else if (!multisampled_) {
    glBindFramebuffer(GL_FRAMEBUFFER, (multisampled_ = std::make_unique<Multisampled>())->framebuffer);
    attach(multisampled_->color, kSamples, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(multisampled_->depth, kSamples, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
  }
  glViewport(0, 0, size_.x, size_.y);
  glDepthFunc(GL_LEQUAL);
  beginWithDepth(multisampled_ ? multisampled_->framebuffer : opaque_, {background, 1});
}

void Targets::endOpaque() const {
  if (multisampled_) copy(multisampled_->framebuffer, opaque_, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Targets::beginNearest() const { beginWithDepth(nearest_, glm::vec4(1)); }

void Targets::beginTranslucent() const {
  glBindFramebuffer(GL_FRAMEBUFFER, translucent_);
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  // Bytes cannot hold a sum, so without floats each layer is laid over the last. The composite suits both.
  glBlendFuncSeparate(GL_ONE, hasFloats_ ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
}

void Targets::beginCanvas(bool copiesOpaque) const {
  if (copiesOpaque) copy(opaque_, 0, GL_COLOR_BUFFER_BIT);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_BLEND);
}

void Targets::attach(const gl::Texture& texture, Unit unit, GLenum format, GLenum attachment) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexStorage2D(GL_TEXTURE_2D, 1, format, size_.x, size_.y);
  glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
}

void Targets::attach(const gl::Renderbuffer& buffer, GLsizei samples, GLenum format, GLenum attachment) const {
  glBindRenderbuffer(GL_RENDERBUFFER, buffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size_.x, size_.y);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

void Targets::copy(GLuint from, GLuint to, GLbitfield what) const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, what, GL_NEAREST);
}

}  // namespace bdg
