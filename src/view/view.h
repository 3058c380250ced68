#pragma once

#include "code/cell.h"
#include "view/composer.h"
#include "view/pick.h"
#include "view/tile_trees.h"

namespace bdg {

/// Exactly what is to be drawn. It is valid until the next update.
struct Frame {
  struct Item {
    DrawTileRef sheet;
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
  void setOptions(const ViewOptions& options);
  void setHighlights(std::span<const Cell> cells);

  /// `now` is in milliseconds. If memory runs out, all but the roots is freed; it throws only if that is not enough.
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
  bool makeRoom(std::span<const DrawTileRef> sheets);
  void shelve(Node& node) { cache_.put(node, node.grain.level, node.sheet->instances.count); }
  void cull(const CullFrustums& sight);
  void fallBack();

  std::shared_ptr<const Airspace> airspace_;
  ViewOptions options_;
  TileKeys keys_;
  Cache cache_;
  TileTrees forest_;
  Composer composer_;
  Requests requests_;

  // The last choice, and what it was made for.
  Stamp stamp_ = 1;
  Selector::Outcome outcome_;
  std::vector<DrawTileRef> sheets_;
  CullFrustums sight_;
  double sightTime_ = 0;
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
