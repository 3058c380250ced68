#include "view/tile_style.h"

#include <algorithm>

#include "volume/painted.h"

namespace bdg {

TileStyle TileStyle::of(uint8_t traits, const Volume& volume, const Box& region) {
  Int highestBottom = region.low.z;
  if ((traits & kOpenTop) != 0) {
    const Int3 step(ceilDiv(region.size().x, 8), ceilDiv(region.size().y, 8), 64);
    for (const Span& span : volume.cover(Window::over(region, step), Containment::Center)) {
      highestBottom = std::max(highestBottom, span.z0 * step.z);
    }
  }
  if (std::max(region.size().x, region.size().y) <= kSmallSize) traits |= kSmall;
  TileStyle style = of(traits, region, highestBottom);
  // Cells with values may be scattered thinly over their bounds.
  if (asPainted(volume) == nullptr) style.thickness = static_cast<float>(nominalMetres(1) * std::cbrt(region.volume()));
  return style;
}

}  // namespace bdg
