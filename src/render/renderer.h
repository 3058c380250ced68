#pragma once

#include <array>

#include "geo/camera.h"
#include "render/program.h"
#include "render/stock.h"
#include "render/targets.h"

namespace bdg {

/// `Look` of web/view/appearance.ts, and what the viewer adds to it.
struct Look {
  bool fill = true, edges = true;
  float opacity = 0, edgeFadeDistance = 0;
  glm::vec4 edgeColor{}, background{};
  bool globe = true, compass = true, antialias = true;
};

/// Draws frames on the context that has been adopted. All that it makes there goes with it, so a lost context needs
/// only a new renderer.
class Renderer {
 public:
  /// `cube` is the mesh of web/view/cube.ts, with its `parts`.
  explicit Renderer(const val& cube);

  /// `frame` is a view's, and `levels` are those of all the LOD groups. `pixels` is the drawing buffer's size.
  void draw(const Camera& camera, glm::dvec2 pixels, const val& frame, const val& levels, const Look& look);

 private:
  void drawOpaque();
  void drawTranslucent();
  void drawCompass();
  void fillViewport() const;

  /// Compiles it if need be, and gives it the uniforms that hold for the whole frame.
  const Program& use(Technique technique);

  Part face_, fill_, edges_;
  TileStock tiles_;
  MeshStock meshes_;
  gl::VertexArray noVertices_;
  std::array<std::optional<Program>, kTechniques> programs_;
  std::optional<Targets> targets_;

  // Of the frame being drawn.
  Camera camera_;
  Look look_;
  glm::dmat3 toView_{1};
  double pixelRatio_ = 1;
};

}  // namespace bdg
