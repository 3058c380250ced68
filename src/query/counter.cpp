#include "query/counter.h"

#include "base/error.h"
#include "query/window_walk.h"
#include "volume/combined.h"

namespace bdg {

Steps Counter::run() {
  constexpr Int kLargestCount = Int{1} << 53;
  for (WindowWalk walk(*volume_, stepOf(level_)); !walk.isDone(); co_yield walk.cost()) {
    const std::optional<Window> window = walk.next();
    report(walk.progress());
    if (!window) continue;
    const CombinedVolume* combined = asCombined(*volume_);
    const auto found = combined ? combined->coverOrCount(*window, containment_) : volume_->cover(*window, containment_);
    if (const Int* count = std::get_if<Int>(&found)) {
      count_ += *count;
      continue;
    }
    for (const Span& span : *std::get_if<Spans>(&found)) {
      // A span has fewer than 2^32 columns, and as few layers.
      if (static_cast<uint64_t>(span.x1 - span.x0) * (span.z1 - span.z0) >
          static_cast<uint64_t>(kLargestCount - count_)) {
        fail("too-large", Unsaid{"what", "cells"}, Unsaid{"limit", 0x1p53},
             "The zone has more than 2^53 cells at this level, which a number cannot hold exactly.");
      }
      count_ += span.count();
    }
  }
}

}  // namespace bdg
