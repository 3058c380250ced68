#pragma once

#include "view/cluster_selector.h"
#include "view/composer.h"
#include "view/empty_grid.h"
#include "view/frame.h"
#include "view/pick.h"
#include "view/selector.h"

namespace bdg {

struct Stats {
  ByLevel<double> activeCells;
  double activeTiles = 0, cachedCells = 0, cachedTiles = 0, queuedTiles = 0, generatedTiles = 0, cacheHits = 0;
};

/// What one camera needs of an airspace, within a budget. It is given the time, and never waits.
class View {
 public:
  View(std::shared_ptr<const Airspace> airspace, Executor& executor);

  [[nodiscard]] const ViewOptions& options() const { return options_; }

  /// A budget that was lowered for want of memory stays so, until another is asked for.
  void setOptions(ViewOptions options);
  void setHighlights(std::span<const Cell> cells);
  void setMark(ZoneHandle handle, ShownZones::Mark mark, bool isOn) { zones_.setMark(handle, mark, isOn); }

  /// Takes in the changes to the zones, the marks and the options, which is otherwise left to the next update.
  void catchUp() { hasZonesChanged_ = zones_.sync(options_) || hasZonesChanged_; }

  /// `now` is in milliseconds. If memory runs out, all but the roots is freed; it throws only if that is not enough.
  const Frame& update(const Camera& given, double now);

  /// A cell of each zone within `length` metres along a ray, and one of the empty grid, as `Picker` finds them.
  [[nodiscard]] std::vector<Hit> pick(const Ray& ray, double length = kNoLimit);

  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] Stats stats() const;

  /// Frees what is not in use.
  void emptyCache();

 private:
  void advance(const Camera& camera, double now);
  void syncTrees(double now);
  void choose(bool isMoving);
  std::vector<DrawTileRef> selectAndCompose(bool isMoving, double& uploadAllowance);
  bool makeRoom(std::span<const DrawTileRef> drawTiles);
  void putInCache(Node& node) { cache_.put(node, node.resolution.level, node.drawTile->instances.count); }
  [[nodiscard]] bool isEyeInSmallZone() const;
  void cull();
  void fallBack();

  std::shared_ptr<const Airspace> airspace_;
  ViewOptions options_;
  double budgetAsked_ = options_.budget[0];
  TileKeys keys_;
  Cache cache_;
  ShownZones zones_;
  TileTrees trees_;
  Composer composer_;
  EmptyGrid emptyGrid_;
  Requests requests_;

  // The last choice, and what it was made for.
  Stamp stamp_ = 1;
  ClusterSelector::Outcome clusters_;
  Selector::Outcome outcome_;
  Progress progress_;
  std::vector<DrawTileRef> drawTiles_;
  CullFrustums chosenFor_;
  double chosenAt_ = 0;
  bool hasZonesChanged_ = true, hasOptionsChanged_ = true;

  std::optional<CullFrustums> frustums_;  ///< Of the last frame.
  std::optional<double> movedAt_;
  std::vector<DrawTileRef> highlights_;
  uint64_t frameNumber_ = 1;
  Frame frame_;
  double generatedTiles_ = 0, cacheHits_ = 0;
};

}  // namespace bdg
