#pragma once

#include "volume/volume.h"

namespace bdg {

// The traits that set the look of a tile apart. The shaders have the same.

/// Its zones are unlimited. Their walls fade out, and they have no roof.
// Shared with web/.
inline constexpr uint8_t kOpenTop = 1;
// Shared with web/.
inline constexpr uint8_t kSelected = 2;
inline constexpr uint8_t kKeepIn = 4;
/// Its boxes are not cells: each holds some small zones.
// Shared with web/.
inline constexpr uint8_t kStandIns = 8;
inline constexpr uint8_t kEmptyGrid = 16;
/// Its zones are the size of buildings. They show through larger zones, but hide each other, or a city would be a blur.
inline constexpr uint8_t kSmall = 32;
/// Its zones are small and closed, and the eye is in none, so that their far sides may be culled.
// Shared with web/.
inline constexpr uint8_t kFromOutside = 64;

/// The ticks across a small zone, at most: about 400 m.
inline constexpr Int kSmallSize = 26'000;

/// What the shaders need to know of the zones in a tile.
struct TileStyle {
  uint8_t traits = 0;
  float bottom = 0, top = 0;  ///< Metres. With an open top, `bottom` is the highest, from which the walls fade.
  float thickness = 0;        ///< The metres that a line of sight is likely to run through a zone. 0 if not known.

  static TileStyle of(uint8_t traits, const Box& bounds, Int highestBottom) {
    const double low = toHeight((traits & kOpenTop) != 0 ? highestBottom : bounds.low.z);
    return {traits, static_cast<float>(low), static_cast<float>(toHeight(bounds.high.z))};
  }

  /// For the tiles of one volume, of which `region` is drawn.
  static TileStyle of(uint8_t traits, const Volume& volume, const Box& region);

  /// For a tile that has the zones of both.
  TileStyle operator|(const TileStyle& other) const {
    return {traits, (traits & kOpenTop) != 0 ? std::max(bottom, other.bottom) : std::min(bottom, other.bottom),
            std::max(top, other.top), std::max(thickness, other.thickness)};
  }
};

}  // namespace bdg
