#pragma once

#include "view/cull_frustums.h"
#include "view/level_chooser.h"
#include "view/options.h"

namespace bdg {

/// Says from how far one step down the tree of tiles is worth taking.
class DetailRule {
 public:
  DetailRule(const ViewOptions& options, const CullFrustums& frustums) : options_(options), frustums_(frustums) {}

  /// A step from a tile of one resolution to its children, made ready for asking at many distances.
  struct Step {
    double cellMetres = 0;     ///< What must cover `cellSize` of the viewport. 0 if size does not count.
    double namedDistance = 0;  ///< The greatest that `lod.distances` allows. 0 if none does.
    double error = 0;          ///< Of the parent, which gives way once that is a pixel.
  };
  [[nodiscard]] Step stepBetween(TileKind kind, const TileResolution& parent, const TileResolution& child,
                                 double error) const;

  /// From a cluster whose columns are this many ticks wide, to its children.
  [[nodiscard]] Step stepOfCluster(const TileResolution& parent, const TileResolution& child, Int column) const;

  /// 0 to take the step, 1 not to. `previous` is the last answer for the same tile, or `LevelChooser::kUnknown`.
  [[nodiscard]] uint8_t choose(const Step& step, double distance, uint8_t previous) const;

 private:
  const ViewOptions& options_;
  const CullFrustums& frustums_;
};

}  // namespace bdg
