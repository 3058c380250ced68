#pragma once

#include "tiles/tile.h"

namespace bdg {

/// Whether a tile draws only what its volume fills, as it does for a keep-in zone, and else all that it touches.
inline bool shrinks(const Volume& volume) { return volume.containment() == Containment::Inside; }

/// What a tile draws of a keep-in zone: in each of its columns, the layers of the view's level that the zone fills.
/// The children of such a tile share out all that the zone touches, so finer tiles find what coarser ones lose.
struct FilledPart {
  /// No flat instance is to be larger than `longest`.
  FilledPart(const Volume& volume, const TileSpec& spec, const Int3& longest);

  /// A `Tile::error` that calls for the children while they would show, if much of a zone's footprint is missing.
  /// `touched` are the zone's cells in the tile.
  [[nodiscard]] double errorAgainst(const Spans& touched, const TileResolution& children) const;

  Int3 step;
  Spans spans;
};

}  // namespace bdg
