#include "flight/height_search.h"

#include "flight/cell_search.h"

namespace bdg {

Steps HeightSearch::run(const Sweep& sweep, Box area, Intervals among, Intervals& found) const {
  // Under a wide aircraft, a small share of its width is fine enough.
  const double finest = std::max(nominalMetres(patch), sweep.segment().margins.horizontal / 256);
  struct Waiting {
    Box area;
    Intervals shares;
    bool isAllIn;
  };
  std::vector<Waiting> waiting;
  for (waiting.push_back({area, std::move(among), !partIn}); !waiting.empty();) {
    co_yield 400;
    auto [box, shares, isAllIn] = std::move(waiting.back());
    waiting.pop_back();
    const HeightShares level = sharesOver(box);
    shares = shares & level.maybe;
    if (found.covers(shares)) continue;
    shares = shares & Intervals(sweep.over(box));
    if (found.covers(shares)) continue;
    if (!isAllIn) {
      const std::optional<Part> part = partIn(box);
      if (!part) continue;
      isAllIn = part->isSolid;
    }
    if (nominalMetres(std::max(box.size().x, box.size().y)) <= finest || (isAllIn && level.surely.covers(shares))) {
      found.add(shares);
      continue;
    }
    const auto [first, second] = halvesOf(box);
    waiting.push_back({second, shares, isAllIn});
    waiting.push_back({first, std::move(shares), isAllIn});
  }
}

}  // namespace bdg
