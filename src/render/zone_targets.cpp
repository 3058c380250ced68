#include "render/zone_targets.h"

#include <array>
#include <utility>

namespace bdg {
namespace {

struct DepthFormat {
  GLenum format;
  GLint bits;
  bool hasStencil;
};

constexpr std::array<DepthFormat, 5> kDepthFormats{{
    {GL_DEPTH_COMPONENT24, 24, false},
    {GL_DEPTH24_STENCIL8, 24, true},
    {GL_DEPTH_COMPONENT32F, 32, false},
    {GL_DEPTH32F_STENCIL8, 32, true},
    {GL_DEPTH_COMPONENT16, 16, false},
}};

GLint integerOf(GLenum parameter) { return gl::context().call<GLint>("getParameter", parameter); }

void bind(const gl::Texture& texture, ZoneTargets::Unit unit) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
  glBindSampler(unit, 0);
}

/// It leaves the host's clear colour alone.
void clearColor(GLint drawBuffer, const std::array<GLfloat, 4>& color) {
  glClearBufferfv(GL_COLOR, drawBuffer, color.data());
}

}  // namespace

ZoneTargets::ZoneTargets(emscripten::val host, glm::ivec2 size) : host_(std::move(host)), size_(size) {
  if (gl::enableExtension("EXT_color_buffer_float") || gl::enableExtension("EXT_color_buffer_half_float")) {
    sums_.emplace();
    if (!matchHostDepth()) sums_.reset();
  }
  glBindFramebuffer(GL_FRAMEBUFFER, nearest_);
  attach(nearestColor_, kNearest, GL_RGBA8, GL_COLOR_ATTACHMENT0);
  gl::attach(nearestDepth_, size_, 0, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
}

/// Depth is copied only between equal formats. WebGL does not name the canvas's, which may hide a stencil.
bool ZoneTargets::matchHostDepth() {
  const GLint bits = integerOf(GL_DEPTH_BITS);
  const bool hasStencil = integerOf(GL_STENCIL_BITS) > 0;
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, sums_->framebuffer);
  attach(sums_->colors, kColors, GL_RGBA16F, GL_COLOR_ATTACHMENT0);
  attach(sums_->weights, kWeights, GL_R16F, GL_COLOR_ATTACHMENT1);
  constexpr std::array<GLenum, 2> kBoth{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
  glDrawBuffers(kBoth.size(), kBoth.data());
  hasDepth_ = bits > 0;
  if (!hasDepth_) return true;

  bindHost(GL_READ_FRAMEBUFFER);
  for (int stale = 0; stale < 8 && glGetError() != GL_NO_ERROR;) ++stale;
  const bool isLikelyPacked = hasStencil || host_.isNull();
  for (const bool isPacked : {isLikelyPacked, !isLikelyPacked}) {
    for (const DepthFormat& each : kDepthFormats) {
      if (each.bits != bits || each.hasStencil != isPacked) continue;
      glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, 0);
      gl::attach(sums_->depth, size_, 0, each.format, isPacked ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT);
      gl::blit(size_, GL_DEPTH_BUFFER_BIT);
      if (glGetError() == GL_NO_ERROR) return true;
    }
  }
  return false;
}

void ZoneTargets::beginNearest() const {
  glBindFramebuffer(GL_FRAMEBUFFER, nearest_);
  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
  constexpr GLfloat kFar = 1;
  clearColor(0, {1, 1, 1, 1});
  glClearBufferfv(GL_DEPTH, 0, &kFar);
}

void ZoneTargets::beginTranslucent() const {
  bind(nearestColor_, kNearest);
  glEnable(GL_BLEND);
  bindHost(GL_FRAMEBUFFER);
  if (sums_) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, sums_->framebuffer);
    if (hasDepth_) gl::blit(size_, GL_DEPTH_BUFFER_BIT);
    clearColor(0, {0, 0, 0, 1});
    clearColor(1, {0, 0, 0, 1});
    glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
  } else {
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  }
  glDepthMask(GL_FALSE);
}

bool ZoneTargets::beginComposite() const {
  if (!sums_) return false;
  bindHost(GL_FRAMEBUFFER);
  bind(sums_->colors, kColors);
  bind(sums_->weights, kWeights);
  glDisable(GL_DEPTH_TEST);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  return true;
}

void ZoneTargets::attach(const gl::Texture& texture, Unit unit, GLenum format, GLenum attachment) const {
  bind(texture, unit);
  glTexStorage2D(GL_TEXTURE_2D, 1, format, size_.x, size_.y);
  glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
}

void ZoneTargets::bindHost(GLenum target) const { gl::context().call<void>("bindFramebuffer", target, host_); }

}  // namespace bdg
