#include "render/backdrop.h"

#include "render/globe.h"

namespace bdg {
namespace {

/// WebGL2 always has this many.
constexpr GLsizei kSamples = 4;
/// CSS pixels. web/viewer/controls.ts takes clicks in the same place.
constexpr double kCompassSize = 40, kCompassMargin = 10;

void copy(GLuint from, GLuint to, glm::ivec2 size) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  gl::blit(size, GL_COLOR_BUFFER_BIT);
}

}  // namespace

Backdrop::Target::Target(glm::ivec2 size, GLsizei samples) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  gl::attach(color, size, samples, GL_RGBA8, GL_COLOR_ATTACHMENT0);
  gl::attach(depth, size, samples, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
}

void Backdrop::begin(const Projection& projection, glm::dvec2 pixels, const BackdropLook& look) {
  const bool isResized = std::exchange(size_, pixels) != glm::ivec2(pixels);
  look_ = look;
  if (isResized) plain_.emplace(size_, 0);
  if (isResized || !look.antialias) multisampled_.reset();
  if (look.antialias && !multisampled_) multisampled_.emplace(size_, kSamples);

  glBindFramebuffer(GL_FRAMEBUFFER, (multisampled_ ? multisampled_ : plain_)->framebuffer);
  glViewport(0, 0, size_.x, size_.y);
  glDisable(GL_BLEND);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);
  glClearColor(look.background.r, look.background.g, look.background.b, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  if (!look.globe) return;
  const Program& program = programs_.use(Technique::Globe, projection, pixels.y / projection.size().y);
  program.set("u_background", glm::vec3(look.background));
  setGlobeUniforms(program, projection.camera(), projection.toView());
  programs_.fillViewport();
}

void Backdrop::end(const Projection& projection) {
  // Samples are resolved only into the same format, which the canvas's is not.
  if (multisampled_) copy(multisampled_->framebuffer, plain_->framebuffer, size_);
  copy(plain_->framebuffer, 0, size_);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  if (look_.compass) drawCompass(projection);
}

void Backdrop::drawCompass(const Projection& projection) {
  const double pixelRatio = size_.y / projection.size().y;
  const Position eye = toPosition(projection.camera().position);
  const Vec3 right = glm::transpose(projection.toView())[0] * localAxes(eye.lon, eye.lat);
  programs_.use(Technique::Compass, projection, pixelRatio).set("u_north", glm::vec2(right.y, right.x));

  const auto size = static_cast<int>(kCompassSize * pixelRatio);
  const glm::ivec2 corner = size_ - size - static_cast<int>(kCompassMargin * pixelRatio);
  glViewport(corner.x, corner.y, size, size);
  glDisable(GL_DEPTH_TEST);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  programs_.fillViewport();
}

}  // namespace bdg
