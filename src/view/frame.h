#pragma once

#include "view/cull_frustums.h"
#include "view/draw_tile.h"
#include "view/options.h"

namespace bdg {

/// `u_vertical`, `u_traits` and `u_stretch` of the shaders.
// Shared with web/.
struct TileUniforms {
  double upX, upY, upZ, originHeight;
  double traits, bottom, top, thickness;
  double stretch, fixedHeight, unused1, unused2;
};

/// Exactly what is to be drawn. It is valid until the next update.
struct Frame {
  struct Item {
    DrawTileRef tile;
    Vec3 offset{};      ///< Its origin, less the eye.
    double radius = 0;  ///< Of a sphere around the origin that holds the instances, as they are drawn.
    TileUniforms uniforms{};

    Item(DrawTileRef of, const CullFrustums& frustums, const ViewOptions& options);
  };

  std::vector<Item> items;
  std::vector<Item> highlights;    ///< One box for each highlighted cell.
  std::vector<uint64_t> released;  ///< Keys that were in earlier frames and will not come again.
  bool isSettled = false;          ///< But for the ground.
  bool wantsGround = false;
  bool ranOutOfMemory = false;  ///< Some detail could not be made. Coarser tiles stand in for it.
};

/// The height up to which zones of a style are drawn. An open top follows the camera, so that its walls always look
/// low beside what is in view.
double drawnTop(const TileStyle& style, const CullFrustums& frustums, const ViewOptions& options);

}  // namespace bdg
