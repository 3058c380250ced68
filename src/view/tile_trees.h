#pragma once

#include <unordered_map>
#include <unordered_set>

#include "airspace/airspace.h"
#include "view/pick.h"
#include "view/selector.h"

namespace bdg {

/// A view's trees, one for each zone that it has seen, kept in step with the airspace.
class TileTrees {
 public:
  TileTrees(const Airspace& airspace, TileKeys& keys) : airspace_(airspace), keys_(keys) {}

  /// Drops the trees of zones that are gone, and starts anew those whose zone or options have changed.
  /// Returns the zones that lost their tiles.
  std::unordered_set<ZoneHandle> sync(const ViewOptions& options, double now);

  /// Whether the zones of the last choice are still those to show: none has come into view, or into or out of its time.
  [[nodiscard]] bool isChoiceCurrent(const Frustum& frustum, const ViewOptions& options, Stamp stamp) const;

  /// Finds the zones in and near the view, and gives each its root.
  void chooseZones(const CullFrustums& frustums, const ViewOptions& options, Stamp stamp);

  [[nodiscard]] std::span<ZoneTree* const> chosen() const { return chosen_; }

  /// The roots of the zones in view alone exceed the budget.
  [[nodiscard]] bool isOverBudget() const { return isOverBudget_; }

  /// The first hit on the zones that are shown as shells, whether or not they were in view.
  [[nodiscard]] std::optional<Hit> pickShells(const Ray& ray, const ViewOptions& options) const;

  /// Drops all but the roots.
  void prune();

 private:
  ZoneTree& treeOf(const ZoneRef& zone, const ViewOptions& options);

  const Airspace& airspace_;
  TileKeys& keys_;
  std::unordered_map<ZoneHandle, ZoneTree> trees_;
  std::vector<ZoneTree*> chosen_;
  Stamp chosenAt_ = 0;
  bool isOverBudget_ = false;
};

}  // namespace bdg
