#include "view/tree.h"

namespace bdg {

Node::Node(TileKeys& keys, const ZoneRef& zone, uint32_t paletteVersion, const TileResolution& ofResolution, Tile made,
           Branch* onBranch)
    : resolution(ofResolution), tile(std::move(made)), branches(tile.children.size()), owner(onBranch) {
  const DrawTile::ZoneRange range{zone, tile.instances.count,
                                  tile.instances.paletteIndexes.empty() ? paletteVersion : 0};
  drawTile =
      std::make_shared<DrawTile>(keys, std::move(tile.instances), tile.bounds, resolution.level, std::vector{range});
  if (branches.empty()) return;
  Box reach = tile.children.front().region;
  for (size_t i = 0; i < branches.size(); ++i) {
    branches[i].cost = tile.children[i].count;
    reach = reach | tile.children[i].region;
  }
  childBounds = toOrientedBox(reach);
}

}  // namespace bdg
