#pragma once

// Searches of the zones' index for one aircraft, at any turn of the Earth. They allocate nothing.

#include "airspace/zone_index.h"
#include "query/distance.h"
#include "query/heading.h"

namespace bdg {

/// The zones that may be within a search's radius, as that shrinks.
void forEachNear(const ZoneIndex& index, const DistanceSearch& search, auto&& found) {
  constexpr double kCoarse = 1 << CoarseBox::kShift;
  const auto radius = [&] { return static_cast<float>(search.radius() * 1.0001); };
  for (const ZoneIndex::Tree& tree : index.trees()) {
    const Box reach = search.reach();
    forEachTurn(reach, tree.boxes.bounds().ticks(), [&](const Box& moved) {
      const glm::ivec3 place(glm::floor((search.ticks() + glm::dvec3(moved.low - reach.low)) / kCoarse));
      tree.boxes.searchNear(place, search.scale() * kCoarse, radius(), [&](uint32_t item) {
        if (tree.entries[item].holds()) found(*tree.entries[item].zone);
        return radius();
      });
    });
  }
}

/// The zones that a heading may touch. One that goes right round the Earth may come twice.
void forEachAlong(const ZoneIndex& index, const Heading& heading, auto&& found) {
  for (const ZoneIndex::Tree& tree : index.trees()) {
    forEachTurn(heading.reach(), tree.boxes.bounds().ticks(), [&](const Box& moved) {
      const CoarseBox box = CoarseBox::around(moved);
      const auto choose = [&](const PackedTree::Node& node, uint32_t /*index*/) {
        uint32_t lanes = node.overlapping<3>(box);
        for (uint32_t rest = lanes; rest != 0; rest &= rest - 1) {
          const int lane = std::countr_zero(rest);
          if (!heading.mayPass(node.child(lane).ticks(), moved.low.x - heading.reach().low.x)) lanes ^= 1 << lane;
        }
        return lanes;
      };
      tree.search(choose, [&](const ZoneRef& zone) { found(*zone); });
    });
  }
}

}  // namespace bdg
