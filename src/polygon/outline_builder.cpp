#include "polygon/outline_builder.h"

#include "polygon/region.h"
#include "polygon/seam.h"
#include "polygon/simple_ring.h"
#include "polygon/valid_polygons.h"

namespace bdg {

bool OutlineBuilder::advance() {
  if (!steps_) {
    check(footprint_);
    tryShortcuts();
    if (outline_) return true;
    steps_.emplace(build());
  }
  return steps_->advance();
}

void OutlineBuilder::tryShortcuts() {
  if (footprint_.kind == Footprint::Kind::Centre) {
    const Point centre = pointAt(footprint_.lonLat[0], footprint_.lonLat[1]);
    if (const auto circle = Circle::around(centre, footprint_.radius, footprint_.bias))
      outline_.emplace(*circle).keep(footprint_);
  } else {
    outline_ = smallOutlineOf(footprint_);
  }
}

Steps OutlineBuilder::build() {
  co_yield buildIfValid(footprint_, outline_);
  if (outline_) co_return;
  Rings region;
  bool isBiased = false;
  co_yield findRegion(footprint_, region, isBiased, progress_);
  co_yield Outline::build(region, outline_);
  if (isBiased) outline_->keep(footprint_);
}

}  // namespace bdg
