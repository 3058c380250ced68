#pragma once

#include "code/cell.h"
#include "view/composer.h"
#include "view/pick.h"
#include "view/tile_trees.h"

namespace bdg {

/// Exactly what is to be drawn. It is valid until the next update.
struct Frame {
  struct Item {
    DrawTileRef tile;
    Vec3 offset{};  ///< Its origin, less the eye.
  };

  std::vector<Item> items;
  std::vector<Item> highlights;    ///< One box for each highlighted cell.
  std::vector<uint64_t> released;  ///< Keys that were in earlier frames and will not come again.
  bool isSettled = false;
  bool ranOutOfMemory = false;  ///< Some detail could not be made. Coarser tiles stand in for it.
};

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

  /// `now` is in milliseconds. If memory ranges out, all but the roots is freed; it throws only if that is not enough.
  const Frame& update(const Camera& given, double now);

  /// Boxes are taken as the last update chose them.
  [[nodiscard]] std::optional<Hit> pick(const Ray& ray) const;

  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] Stats stats() const;

  /// Frees what is not in use.
  void emptyCache();

 private:
  void advance(const Camera& camera, double now);
  void sync(double now);
  void choose(bool isMoving);
  std::vector<DrawTileRef> selectAndCompose(bool isMoving, double& uploadAllowance);
  bool makeRoom(std::span<const DrawTileRef> drawTiles);
  void putInCache(Node& node) { cache_.put(node, node.resolution.level, node.drawTile->instances.count); }
  void cull(const CullFrustums& frustums);
  void fallBack();

  std::shared_ptr<const Airspace> airspace_;
  ViewOptions options_;
  double budgetAsked_ = options_.budget[0];
  TileKeys keys_;
  Cache cache_;
  TileTrees trees_;
  Composer composer_;
  Requests requests_;

  // The last choice, and what it was made for.
  Stamp stamp_ = 1;
  Selector::Outcome outcome_;
  std::vector<DrawTileRef> drawTiles_;
  CullFrustums frustums_;
  double chosenAt_ = 0;
  std::optional<uint64_t> revision_;  ///< None if the options have changed since.
  bool hasTimeChanged_ = false;

  std::optional<Camera> camera_;
  std::optional<double> movedAt_;
  std::vector<DrawTileRef> highlights_;
  uint64_t frameNumber_ = 1;
  Frame frame_;
  double generatedTiles_ = 0, cacheHits_ = 0;
};

}  // namespace bdg
