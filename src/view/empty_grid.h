#pragma once

#include "view/cull_frustums.h"
#include "view/draw_tile.h"
#include "view/options.h"

namespace bdg {

/// The lattice at one height, all round a camera and out to its horizon. The shaders draw the lines, so it needs only a
/// few hundred faces, which grow with their distance.
class EmptyGrid {
 public:
  explicit EmptyGrid(TileKeys& keys) : keys_(keys) {}

  /// Null without the option `lattice`. It is the same tile for as long as the same faces serve.
  const DrawTileRef& tileFor(const CullFrustums& frustums, const ViewOptions& options);

 private:
  TileKeys& keys_;
  DrawTileRef tile_;
  uint64_t signature_ = 0;
};

}  // namespace bdg
