#include "render/renderer.h"

#include "render/globe.h"

namespace bdg {
namespace {

/// CSS pixels. web/viewer/controls.ts takes clicks in the same place.
constexpr double kCompassSize = 40, kCompassMargin = 10;

Part partOf(const val& cube, const char* name, GLenum primitive) {
  const val part = cube["parts"][name];
  return {primitive, part["offset"].as<size_t>(), part["count"].as<GLsizei>()};
}

void drawAll(const Program& program, std::span<const Draw> draws, const Part& part) {
  for (const auto& [instances, offset] : draws) {
    program.set("u_offset", offset);
    instances->draw(part);
  }
}

}  // namespace

Renderer::Renderer(const val& cube)
    : face_(partOf(cube, "face", GL_TRIANGLES)),
      fill_(partOf(cube, "fill", GL_TRIANGLES)),
      edges_(partOf(cube, "edges", GL_LINES)),
      tiles_(cube) {}

void Renderer::draw(const Camera& camera, glm::dvec2 pixels, const val& frame, const val& levels, const Look& look) {
  tiles_.take(frame);
  meshes_.take(levels);
  if (!targets_ || targets_->size() != glm::ivec2(pixels)) targets_.emplace(pixels);
  camera_ = camera;
  look_ = look;
  toView_ = glm::transpose(glm::dmat3(glm::cross(camera.direction, camera.up), camera.up, -camera.direction));
  pixelRatio_ = pixels.y / camera.height;

  drawOpaque();
  const bool showsTiles = (look.fill || look.edges) && !(tiles_.faces.empty() && tiles_.boxes.empty());
  if (showsTiles || !tiles_.highlights.empty()) {
    drawTranslucent();
  } else {
    targets_->beginCanvas(true);
  }
  if (look.compass) drawCompass();
}

void Renderer::drawOpaque() {
  // Only meshes need multisampling. The other shaders smooth their own lines.
  targets_->beginOpaque(look_.background, look_.antialias && !meshes_.levels.empty());
  if (look_.globe) {
    aimAtGlobe(use(Technique::Globe), camera_, toView_);
    fillViewport();
  }
  if (!meshes_.levels.empty()) use(Technique::Mesh);
  for (const auto& level : meshes_.levels) {
    if (level->isShown) level->instances->draw(level->mesh.whole());
  }
  targets_->endOpaque();
}

void Renderer::drawTranslucent() {
  const bool showsShells = (look_.fill || look_.edges) && !tiles_.faces.empty();
  if (showsShells) {
    targets_->beginNearest();
    drawAll(use(Technique::Nearest), tiles_.faces, face_);
  }

  targets_->beginTranslucent();
  if (showsShells) drawAll(use(Technique::Shell), tiles_.faces, face_);
  glEnable(GL_CULL_FACE);
  if (look_.fill && !tiles_.boxes.empty()) drawAll(use(Technique::Fill), tiles_.boxes, fill_);
  if (look_.edges && !tiles_.boxes.empty()) drawAll(use(Technique::Edges), tiles_.boxes, edges_);
  if (!tiles_.highlights.empty()) {
    glDisable(GL_DEPTH_TEST);
    const Program& program = use(Technique::Highlight);
    program.set("u_highlight", glm::vec4(1, 1, 1, 0.55));
    drawAll(program, tiles_.highlights, fill_);
    program.set("u_highlight", glm::vec4(1));
    drawAll(program, tiles_.highlights, edges_);
  }
  glDisable(GL_CULL_FACE);

  targets_->beginCanvas(false);
  const Program& composite = use(Technique::Composite);
  composite.set("u_opaque", Targets::kOpaque);
  composite.set("u_colors", Targets::kColors);
  composite.set("u_weights", Targets::kWeights);
  fillViewport();
}

void Renderer::drawCompass() {
  const Position eye = toPosition(camera_.position);
  const Vec3 right = glm::transpose(toView_)[0] * localAxes(eye.lon, eye.lat);
  use(Technique::Compass).set("u_north", glm::vec2(right.y, right.x));

  const auto size = static_cast<int>(kCompassSize * pixelRatio_);
  const glm::ivec2 corner = targets_->size() - size - static_cast<int>(kCompassMargin * pixelRatio_);
  glViewport(corner.x, corner.y, size, size);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  fillViewport();
}

void Renderer::fillViewport() const {
  glBindVertexArray(noVertices_);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

const Program& Renderer::use(Technique technique) {
  std::optional<Program>& program = programs_[static_cast<size_t>(technique)];
  if (!program) program.emplace(technique);
  program->use();
  const glm::dvec2 half(camera_.width / camera_.height / 2, 0.5);
  program->set("u_lens", glm::vec4(half * camera_.orthographicHeight, half * 2.0 * std::tan(camera_.fovY / 2)));
  program->set("u_toView", glm::mat3(toView_));
  program->set("u_pixelRatio", static_cast<float>(pixelRatio_));
  program->set("u_background", glm::vec3(look_.background));
  program->set("u_opacity", look_.opacity);
  program->set("u_edges", static_cast<float>(look_.edges));
  program->set("u_edgeColor", look_.edgeColor);
  program->set("u_edgeFadeDistance", look_.edgeFadeDistance);
  program->set("u_nearest", Targets::kNearest);
  program->set("u_isLayered", 1);
  return *program;
}

}  // namespace bdg
