#include "polygon/union.h"

#include "polygon/overlay.h"

namespace bdg {

Steps uniteRegions(Rings& regions) {
  constexpr uint32_t kMostParts = 64;
  if (regions.rings.back().part < kMostParts && regions.rings.size() > 2 * kMostParts) {
    // A ring that is away from all other parts, as most of a large one's holes are, stays as it is.
    std::array<std::optional<Rect>, kMostParts> parts;
    BlockList<Rect> rings;
    for (const Ring& ring : regions.rings) {
      Rect& bounds = rings[rings.push({})];
      co_yield findBounds(regions.pointsOf(ring), bounds);
      parts[ring.part] = parts[ring.part].value_or(bounds) | bounds;
    }
    Rings near;
    Rings away;
    for (uint32_t i = 0; i < rings.size(); ++i) {
      const Ring& ring = regions.rings[i];
      const bool isNear = std::ranges::any_of(parts, [&](const std::optional<Rect>& part) {
        return part && &part != &parts[ring.part] && part->touches(rings[i]);
      });
      co_yield (isNear ? near : away).addRing(regions.pointsOf(ring), 0);
    }
    Overlay overlay(std::move(near));
    co_yield overlay.build(overlay.rings.points.size() / 4);
    // Where nothing overlaps, the union only drops shared borders, and leaves every winding as it is.
    bool onlyAbut = overlay.arrangement.isComplete;
    for (uint32_t face = 0; face < overlay.windings.size(); ++face) {
      onlyAbut &= overlay.windings[face] == 0 || overlay.windings[face] == 1;
      co_yield 1;
    }
    if (onlyAbut) {
      regions = std::move(away);
      co_yield overlay.trace([&](uint32_t face) { return overlay.windings[face] > 0; }, regions);
      co_return;
    }
  }
  co_yield unite(regions);
}

Steps unite(Rings& parts) {
  if (parts.empty()) co_return;
  const uint32_t firstPart = parts.rings.front().part;
  const uint32_t lastPart = parts.rings.back().part;
  if (firstPart != lastPart) {
    Overlay overlay(std::exchange(parts, {}));
    co_yield overlay.build(100 + overlay.rings.points.size() / 4);
    if (overlay.arrangement.isComplete) {
      co_yield overlay.trace([&](uint32_t face) { return overlay.windings[face] > 0; }, parts);
      co_return;
    }
    // Most of those crossings are deep inside the union, and go when it is made group by group.
    constexpr uint32_t kGroups = 8;
    overlay.arrangement = {};
    const std::vector<Ring>& rings = overlay.rings.rings;
    const auto groupOf = [&](const Ring& ring) {
      return (ring.part - firstPart) / ((lastPart - firstPart) / kGroups + 1);
    };
    for (auto ring = rings.begin(); ring != rings.end();) {
      Rings group;
      for (const uint32_t number = groupOf(*ring); ring != rings.end() && groupOf(*ring) == number; ++ring) {
        co_yield group.addRing(overlay.rings.pointsOf(*ring), ring->part);
      }
      co_yield unite(group);
      co_yield parts.addPart(group, 0);
    }
  }
  co_yield keepWound(parts);
}

}  // namespace bdg
