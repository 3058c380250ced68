#pragma once

#include <unordered_map>
#include <unordered_set>

#include "view/cull_frustums.h"
#include "view/shown_zones.h"
#include "view/tree.h"

namespace bdg {

/// A view's trees, one for each standalone zone that it has seen of late.
class TileTrees {
 public:
  TileTrees(const ShownZones& zones, TileKeys& keys) : zones_(zones), keys_(keys) {}

  /// Whether samples have come for which `sync` would start a tree in use anew.
  bool pollGround();

  /// Drops the trees of zones that are gone, and starts anew those whose zone or look has changed.
  /// Returns the zones that lost their tiles.
  std::unordered_set<ZoneHandle> sync(double now);

  [[nodiscard]] bool has(const Zone& zone) const;

  /// Makes the root of a zone that is about to leave a cluster. Its part of the cluster's `shapes`, which may be null,
  /// is shown until its own tiles are ready.
  void prepare(const StandaloneZone& zone, const DrawTileRef& shapes);

  /// Finds the zones in and near the view, gives each its root, and adds the bounds of the others to `unseen`.
  void chooseZones(std::span<const StandaloneZone* const> zones, const CullFrustums& frustums,
                   const ByLevel<double>& budget, Stamp stamp, std::vector<OrientedBox>& unseen);

  [[nodiscard]] std::span<ZoneTree* const> chosen() const { return chosen_; }

  /// The roots of the zones in view alone exceed the budget.
  [[nodiscard]] bool isOverBudget() const { return isOverBudget_; }

  /// Drops the trees that are not in use, once they are many.
  void trim();

  /// Drops all but the roots.
  void prune();

 private:
  ZoneTree& treeOf(const StandaloneZone& zone);

  const ShownZones& zones_;
  TileKeys& keys_;
  std::unordered_map<ZoneHandle, ZoneTree> trees_;
  std::vector<ZoneTree*> chosen_;
  Stamp chosenAt_ = 0;
  bool isOverBudget_ = false;
};

}  // namespace bdg
