#include "tiles/seam.h"

#include <algorithm>

#include "base/sort.h"
#include "tiles/columns.h"

namespace bdg {
namespace {

/// `borders` lie in one plane, in order of where they start along it.
void sweepPlane(std::span<const Face> borders, std::vector<Face>& walls) {
  const int along = alongWall(borders.front().axis);
  std::vector<const Face*> open;
  std::array<Stack, 2> sides;
  auto next = borders.begin();
  for (Int from = 0, to = 0; next != borders.end() || !open.empty(); from = to) {
    if (open.empty()) from = next->box.low[along];
    for (; next != borders.end() && next->box.low[along] == from; ++next) open.push_back(&*next);
    sortBy(open, [](const Face* border) { return border->box.low.z; });

    to = next == borders.end() ? std::numeric_limits<Int>::max() : next->box.low[along];
    for (Stack& side : sides) side.clear();
    for (const Face* border : open) {
      to = std::min(to, border->box.high[along]);
      sides[border->facesForward ? 1 : 0].push_back({border->box.low.z, border->box.high.z});
    }
    for (const Face* border : open) {
      forEachGap({border->box.low.z, border->box.high.z}, sides[border->facesForward ? 0 : 1], [&](const Layers& bare) {
        Box& box = walls.emplace_back(*border).box;
        box.low[along] = from;
        box.high[along] = to;
        box.low.z = bare.low;
        box.high.z = bare.high;
        walls.back().isStep = box.size().z < border->box.size().z;
      });
    }
    std::erase_if(open, [&](const Face* border) { return border->box.high[along] == to; });
  }
}

}  // namespace

std::vector<Face> wallsBetween(std::vector<Face> borders) {
  const auto planeOf = [](const Face& face) { return std::pair(face.axis, face.box.low[face.axis]); };
  sortBy(borders, [&](const Face& face) { return std::pair(planeOf(face), face.box.low[alongWall(face.axis)]); });
  std::vector<Face> walls;
  for (auto first = borders.begin(); first != borders.end();) {
    const auto last = std::ranges::upper_bound(first, borders.end(), planeOf(*first), {}, planeOf);
    sweepPlane({first, last}, walls);
    first = last;
  }
  for (const int axis : {0, 1}) mergeAlong(walls, axis, std::numeric_limits<Int>::max());
  return walls;
}

}  // namespace bdg
