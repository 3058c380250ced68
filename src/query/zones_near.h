#pragma once

// Searches of the zones' index for one aircraft, at any turn of the Earth. They allocate nothing.

#include "airspace/zone_index.h"
#include "query/distance.h"
#include "query/heading.h"

namespace bdg {

/// The zones that may be within a search's radius, as that shrinks.
void forEachNear(const ZoneIndex& index, const DistanceSearch& search, auto&& found) {
  constexpr double kCoarse = 1 << CoarseBox::kShift;
  constexpr size_t kFewZones = 2048;
  const auto radius = [&] { return static_cast<float>(search.radius() * 1.0001); };
  const glm::ivec3 place(glm::floor(search.ticks() / kCoarse));
  const glm::vec3 scale(search.scale() * kCoarse);
  for (const ZoneIndex::Tree& tree : index.trees()) {
    const CoarseBox& bounds = tree.boxes.bounds();
    for (const int32_t turn : {0, ZoneIndex::kTurn, -ZoneIndex::kTurn}) {
      const Int x = Int{place.x} + turn;
      const Int gap = std::max(bounds.low.x - x, x - bounds.high.x) - 1;
      if (gap > ZoneIndex::kTurn / 2 || static_cast<float>(gap) * scale.x > radius()) continue;
      const glm::ivec3 there(x, place.y, place.z);
      const auto visit = [&](uint32_t item) {
        if (tree.entries[item].holds()) found(*tree.entries[item].zone);
        return radius();
      };
      // Once the radius has shrunk, to take the nearest first costs more than it saves.
      if (!search.hasFound() || tree.entries.size() > kFewZones) {
        tree.boxes.searchNear(there, scale, radius(), visit);
        continue;
      }
      const auto choose = [&](const PackedTree::Node& node, uint32_t /*index*/) {
        const auto squares = node.squaredDistances(there, scale);
        const float most = radius() * radius();
        uint32_t lanes = 0;
        for (uint32_t lane = 0; lane < PackedTree::kFanOut; ++lane) lanes |= uint32_t{squares[lane] < most} << lane;
        return lanes;
      };
      tree.boxes.search(choose, visit);
    }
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
