#include "view/tree.h"

namespace bdg {

Node::Node(TileKeys& keys, const ZoneRef& zone, uint32_t paletteVersion, const TileResolution& ofGrain, Tile made,
           Branch* onBranch)
    : grain(ofGrain), tile(std::move(made)), branches(tile.children.size()), owner(onBranch) {
  const DrawTile::Run run{zone, tile.instances.count, tile.instances.paletteIndexes.empty() ? paletteVersion : 0};
  sheet = std::make_shared<DrawTile>(keys, std::move(tile.instances), tile.bounds, grain.level, std::vector{run});
  for (size_t i = 0; i < branches.size(); ++i) branches[i].cost = tile.children[i].count;
}

}  // namespace bdg
