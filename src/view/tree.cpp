#include "view/tree.h"

namespace bdg {

Node::Node(KeyBook& keys, const ZoneRef& zone, uint32_t paletteVersion, const Grain& ofGrain, Tile made,
           Branch* onBranch)
    : grain(ofGrain), tile(std::move(made)), branches(tile.children.size()), owner(onBranch) {
  const Sheet::Run run{zone, tile.instances.count, tile.instances.marks.empty() ? paletteVersion : 0};
  sheet = std::make_shared<Sheet>(keys, std::move(tile.instances), tile.bounds, grain.level, std::vector{run});
  for (size_t i = 0; i < branches.size(); ++i) branches[i].cost = tile.children[i].count;
}

}  // namespace bdg
