#pragma once

#include "ground/store.h"
#include "polygon/outline.h"

namespace bdg {

/// The tiles of 2^`bits` ticks that lie under an outline in an area, as strips, from the south.
std::vector<Box> tilesUnder(const Outline& outline, const Box& area, int bits);

/// Whether an outline is so small that the tiles under its bounds count as under it.
bool isFewTiles(const Outline& outline, int bits);

double countTiles(std::span<const Box> areas, int bits);

/// Throws if the surface under an outline, in an area, depends on a void.
void checkVoidsUnder(const Outline& outline, const Box& area, SurfaceStore& store);

/// A surface as one zone sees it. Tiles that are not under the zone play no part, whether they are known or not.
class Relief {
 public:
  /// For areas that are known to lie in tiles under the zone.
  explicit Relief(const HeightField& surface) : surface_(&surface) {}
  /// For any part of `area`. The tiles are of 2^`bits` ticks.
  Relief(const HeightField& surface, const Outline& outline, const Box& area, int bits);

  [[nodiscard]] const HeightField& surface() const { return *surface_; }
  [[nodiscard]] Interval over(const Box& area) const;

 private:
  const HeightField* surface_;
  std::vector<Box> strips_;  ///< None if all tiles count.
};

}  // namespace bdg
