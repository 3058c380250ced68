#include "query/intersection.h"

#include "polygon/overlay.h"
#include "polygon/region.h"
#include "polygon/seam.h"
#include "volume/prism.h"

namespace bdg {

Steps Intersection::run() {
  Rings shared;
  for (const KeptFootprint& kept : footprints_) {
    const Footprint footprint = kept.erring(Bias::Smaller);
    check(footprint);
    Rings region;
    bool isBiased = false;
    double progress = 0;
    co_yield findRegion(footprint, region, isBiased, progress);
    const bool isFirst = shared.empty();
    const Int centre = region.bounds.centre().x;
    const Int shift = isFirst ? 0 : nearestTurn(centre, shared.bounds.centre().x) - centre;
    for (const Ring& ring : region.rings) co_yield shared.addRing(region.pointsOf(ring), 0, shift);
    if (!isFirst) co_yield keepWound(shared, 2);
    if (shared.empty()) co_return;
  }
  sketch_.emplace(std::make_shared<Prism>(std::make_shared<Outline>(std::move(shared)), Limits({0, 1}), 1), false);
  while (!sketch_->advance()) co_yield Steps::kCostOfStep;
}

}  // namespace bdg
