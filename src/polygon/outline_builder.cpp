#include "polygon/outline_builder.h"

#include "polygon/region.h"
#include "polygon/seam.h"
#include "polygon/simple_ring.h"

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
    if (const auto circle = Circle::around(centre, footprint_.radius, footprint_.bias)) outline_.emplace(*circle);
  } else if (Rings region; readSimpleRing(footprint_, region)) {
    if (region.points.size() <= Outline::kMostUnindexed) {
      outline_.emplace(std::move(region.points), region.bounds);
    } else {
      region.endRing(0);
      outline_.emplace(std::move(region));
    }
  }
}

Steps OutlineBuilder::build() {
  Rings region;
  co_yield findRegion(footprint_, region, progress_);
  std::unique_ptr<EdgeTree> tree;
  if (Outline::needsTree(region)) {
    tree = std::make_unique<EdgeTree>();
    co_yield tree->build(region);
  }
  if (region.points.size() < kMostSimplePoints) region.points.shrink_to_fit();
  outline_.emplace(std::move(region.points), region.bounds, std::move(tree));
}

}  // namespace bdg
