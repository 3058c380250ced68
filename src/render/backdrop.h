#pragma once

#include "render/program.h"

namespace bdg {

/// What the viewer's options add to an appearance.
struct BackdropLook {
  glm::vec4 background{};
  bool globe = true, compass = true, antialias = true;
};

/// The viewer as the renderer's host: the sky and the globe before the renderer draws, and the compass after.
class Backdrop {
 public:
  /// Leaves a framebuffer bound for the renderer. `pixels` is the drawing buffer's size.
  void begin(const Projection& projection, glm::dvec2 pixels, const BackdropLook& look);
  /// Puts the picture on the canvas.
  void end(const Projection& projection);

 private:
  struct Target {
    Target(glm::ivec2 size, GLsizei samples);

    gl::Framebuffer framebuffer;
    gl::Renderbuffer color, depth;
  };

  void drawCompass(const Projection& projection);

  Programs programs_;
  glm::ivec2 size_{};
  BackdropLook look_;
  std::optional<Target> plain_, multisampled_;
};

}  // namespace bdg
