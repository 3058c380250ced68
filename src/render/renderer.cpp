#include "render/renderer.h"

#include <utility>

#include "view/tile_style.h"

namespace bdg {
namespace {

/// Metres from the eye within which the instances of LOD groups lie.
constexpr double kAnywhere = 1e9;

IndexRange rangeOf(const val& cube, const char* name, GLenum primitive) {
  const val part = cube["parts"][name];
  return {primitive, part["offset"].as<size_t>(), part["count"].as<GLsizei>()};
}

/// Whatever the host has left.
void resetState() {
  for (const GLenum capability :
       {GL_BLEND, GL_CULL_FACE, GL_STENCIL_TEST, GL_POLYGON_OFFSET_FILL, GL_SAMPLE_ALPHA_TO_COVERAGE}) {
    glDisable(capability);
  }
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glBlendEquation(GL_FUNC_ADD);
  glFrontFace(GL_CCW);
  glCullFace(GL_BACK);
}

}  // namespace

Renderer::Renderer(const val& cube)
    : face_(rangeOf(cube, "face", GL_TRIANGLES)),
      fill_(rangeOf(cube, "fill", GL_TRIANGLES)),
      edges_(rangeOf(cube, "edges", GL_LINES)),
      tiles_(cube) {}

void Renderer::update(const Projection& projection, const val& tiles, const val& states, const val& levels) {
  tiles_.update(tiles, states);
  meshes_.update(levels, projection.camera().position);
}

int Renderer::draw(const Projection& projection, const Look& look) {
  const val context = gl::context();
  const val viewport = context.call<val>("getParameter", GL_VIEWPORT);
  // The targets keep the host's pixel coordinates, so that its viewport and scissor hold for them too.
  const glm::ivec2 corner(viewport[0].as<int>() + viewport[2].as<int>(), viewport[1].as<int>() + viewport[3].as<int>());
  if (corner.x <= 0 || corner.y <= 0) return 0;
  projection_ = &projection;
  look_ = look;
  pixelRatio_ = viewport[3].as<double>() / projection.size().y;
  drawCalls_ = 0;

  resetState();
  drawMeshes();
  listDraws(tiles_.faces, faces_);
  listDraws(tiles_.boxes, boxes_);
  listDraws(tiles_.highlights, highlights_);
  const bool showsTiles = (look.fill || look.edges) && !(faces_.empty() && boxes_.empty());
  if (showsTiles || !highlights_.empty()) {
    const val host = context.call<val>("getParameter", GL_DRAW_FRAMEBUFFER_BINDING);
    if (!targets_ || !targets_->suits(host, corner)) targets_.emplace(host, corner);
    drawZones();
  }
  glBindVertexArray(0);
  return drawCalls_;
}

void Renderer::listDraws(std::span<const GpuTile* const> tiles, std::vector<TileDraw>& draws) {
  draws.clear();
  for (const GpuTile* tile : tiles) {
    projection_->place(tile->origin, tile->radius, placements_);
    for (const Placement& placement : placements_) draws.push_back({tile, placement});
  }
}

void Renderer::drawMeshes() {
  if (meshes_.levels.empty()) return;
  const Program& program = use(Technique::Mesh);
  projection_->place(meshes_.origin, kAnywhere, placements_);
  for (const Placement& placement : placements_) {
    for (const auto& level : meshes_.levels) {
      if (level->isShown) drawAt(program, placement, *level->instances, level->mesh.whole());
    }
  }
}

void Renderer::drawZones() {
  const auto drawAll = [&](Technique faces, Technique boxes) {
    if (!look_.fill && !look_.edges) return;
    drawTiles(faces, faces_, face_);
    drawTiles(boxes, boxes_, fill_);
  };
  targets_->beginNearest();
  drawAll(Technique::NearestFaces, Technique::NearestBoxes);
  targets_->beginTranslucent();
  drawAll(Technique::Faces, Technique::Boxes);
  if (!highlights_.empty()) {
    glDisable(GL_DEPTH_TEST);
    use(Technique::Highlight).set("u_highlight", glm::vec4(1, 1, 1, 0.55));
    drawTiles(Technique::Highlight, highlights_, fill_);
    use(Technique::Highlight).set("u_highlight", glm::vec4(1));
    drawTiles(Technique::Highlight, highlights_, edges_);
  }
  glDisable(GL_CULL_FACE);

  if (!targets_->beginComposite()) return;
  const Program& composite = programs_.use(Technique::Composite, *projection_, pixelRatio_);
  composite.set("u_colors", ZoneTargets::kColors);
  composite.set("u_weights", ZoneTargets::kWeights);
  programs_.fillViewport();
  ++drawCalls_;
}

void Renderer::drawTiles(Technique technique, std::span<const TileDraw> draws, const IndexRange& range) {
  const Program* program = nullptr;
  for (int traits = -1; const auto& [tile, placement] : draws) {
    if (std::exchange(traits, tile->traits()) != tile->traits()) {
      program = &use(technique, traits & ~kFromOutside);
      (tile->instances.hasLattices() && (traits & kFromOutside) == 0 ? glDisable : glEnable)(GL_CULL_FACE);
    }
    program->set("u_vertical", tile->uniforms[0]);
    program->set("u_traits", tile->uniforms[1]);
    program->set("u_stretch", tile->uniforms[2]);
    drawAt(*program, placement, tile->instances, range);
  }
}

void Renderer::drawAt(const Program& program, const Placement& placement, const GpuInstances& instances,
                      const IndexRange& range) {
  if (const MapUniforms* map = projection_->map()) {
    if (map->globeness < 1) program.set("u_fromPlane", placement.fromPlane);
    if (map->globeness > 0) program.set("u_fromSphere", placement.fromSphere);
    program.set("u_bearings", placement.bearings);
    program.set("u_radii", placement.radii);
  } else {
    program.set("u_offset", placement.offset);
  }
  instances.draw(range);
  ++drawCalls_;
}

const Program& Renderer::use(Technique technique, uint8_t traits) {
  const Program& program = programs_.use(technique, *projection_, pixelRatio_, traits);
  program.set("u_opacity", look_.opacity);
  program.set("u_edges", static_cast<float>(look_.edges));
  program.set("u_edgeColor", look_.edgeColor);
  program.set("u_edgeFadeDistance", look_.edgeFadeDistance);
  program.set("u_nearest", ZoneTargets::kNearest);
  return program;
}

}  // namespace bdg
