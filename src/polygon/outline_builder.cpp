#include "polygon/outline_builder.h"

#include "base/error.h"
#include "polygon/circle.h"
#include "polygon/pockets.h"

namespace bdg {

bool OutlineBuilder::advance() {
  if (footprint_.kind == Footprint::Kind::Point) {
    outline_.emplace(circleAround(footprint_.lonLat[0], footprint_.lonLat[1], footprint_.radius));
    return true;
  }
  if (footprint_.kind == Footprint::Kind::Lines || footprint_.radius != 0 || footprint_.geodesic) {
    fail("invalid-geometry", "Only a point can have a radius, and edges cannot be geodesics.");
  }
  RingsBuilder rings(footprint_.ringSizes, footprint_.partSizes);
  rings.add(footprint_.lonLat);
  outline_ = withPocketsFilled(Outline(rings.finish()));
  return true;
}

}  // namespace bdg
