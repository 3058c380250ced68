#pragma once

#include "render/program.h"
#include "render/tile_buffers.h"
#include "render/zone_targets.h"

namespace bdg {

/// `Look` of web/view/appearance.ts.
struct Look {
  bool fill = true, edges = true;
  float opacity = 0, edgeFadeDistance = 0;
  glm::vec4 edgeColor{};
};

/// Draws zones and LOD groups into the picture of a host: the viewer, a map, or any other. All that it makes on the
/// current context goes with it, so a lost context needs only a new renderer.
class Renderer {
 public:
  /// `cube` is the mesh of web/view/cube.ts, with its `parts`.
  explicit Renderer(const val& cube);

  void release(double key) { tiles_.release(key); }

  /// `tiles` and `states` are as `TileBuffers` takes them, and `levels` are those of all the LOD groups. All are for
  /// the projection's camera.
  void update(const Projection& projection, const val& tiles, const val& states, const val& levels);

  /// Draws the last update into the framebuffer that is bound, within its viewport and scissor, and against its depth.
  /// Only meshes write depth. web/viewer/gl-state.ts lists the state that this changes. Returns the number of draws.
  int draw(const Projection& projection, const Look& look);

 private:
  struct TileDraw {
    const GpuTile* tile;
    Placement placement;
  };

  void listDraws(std::span<const GpuTile* const> tiles, std::vector<TileDraw>& draws);
  void drawMeshes();
  void drawZones();
  void drawTiles(Technique technique, std::span<const TileDraw> draws, const IndexRange& range);
  void drawAt(const Program& program, const Placement& placement, const GpuInstances& instances,
              const IndexRange& range);
  const Program& use(Technique technique, uint8_t traits = 0);

  IndexRange face_, fill_, edges_;
  TileBuffers tiles_;
  MeshBuffers meshes_;
  Programs programs_;
  std::optional<ZoneTargets> targets_;

  // Of the frame being drawn.
  const Projection* projection_ = nullptr;
  Look look_;
  double pixelRatio_ = 1;
  std::vector<Placement> placements_;
  std::vector<TileDraw> faces_, boxes_, highlights_;
  int drawCalls_ = 0;
};

}  // namespace bdg
