#include "view/frame.h"

namespace bdg {

double drawnTop(const TileStyle& style, const CullFrustums& frustums, const ViewOptions& options) {
  constexpr double kLeastMetres = 400, kShareOfView = 0.15;
  if ((style.traits & kOpenTop) == 0) return style.top;
  const double eye = options.exaggeration.undo(heightOf(frustums.camera().position));
  const double suited = kLeastMetres + kShareOfView * frustums.viewportHeightAt(std::max(eye - style.bottom, 0.0));
  const double top = style.bottom + options.unlimitedHeight.value_or(suited);
  return std::min<double>(std::max(top, options.slice.value_or(top) + 1), style.top);
}

Frame::Item::Item(DrawTileRef of, const CullFrustums& frustums, const ViewOptions& options)
    : tile(std::move(of)), offset(tile->instances.origin - frustums.camera().position) {
  const OrientedBox drawn = options.exaggeration.apply(tile->orientedBox);
  radius = drawn.radius() + glm::distance(drawn.centre, tile->instances.origin);
  const TileStyle& style = tile->style;
  uniforms = {
      .upX = tile->up.x,
      .upY = tile->up.y,
      .upZ = tile->up.z,
      .originHeight = tile->originHeight,
      .traits = static_cast<double>(style.traits),
      .bottom = style.bottom,
      .top = drawnTop(style, frustums, options),
      .thickness = style.thickness,
      .stretch = options.exaggeration.scale - 1,
      .fixedHeight = options.exaggeration.relativeHeight,
  };
}

}  // namespace bdg
