// How a view chooses its tiles anew. view.cpp says when.

#include <algorithm>
#include <ranges>
#include <utility>

#include "view/view.h"

namespace bdg {
namespace {

/// A frame brings in new tiles until they come to this many instances: about 2 MB.
constexpr double kUploadsPerFrame = 20'000;

}  // namespace

void View::syncTrees(double now) {
  // Nodes are about to be destroyed, so those in use go to the cache, which they leave by themselves.
  for (Node* node : std::views::reverse(outcome_.held)) putInCache(*node);
  outcome_.held.clear();
  composer_.forget(trees_.sync(now));
}

void View::choose(bool isMoving) {
  double uploadAllowance = kUploadsPerFrame;
  std::vector<DrawTileRef> drawTiles = selectAndCompose(isMoving, uploadAllowance);
  while (makeRoom(drawTiles)) drawTiles = selectAndCompose(isMoving, uploadAllowance);

  for (const DrawTileRef& tile : drawTiles) tile->chosenAt = stamp_;
  for (const ZoneTree* tree : trees_.chosen()) {
    for (const DrawTileRef& tile : tree->drawTiles) tile->chosenAt = stamp_;
  }
  drawTiles_ = composer_.batch(std::move(drawTiles));
  for (const DrawTileRef& tile : drawTiles_) {
    tile->chosenAt = stamp_;
    tile->repaint(airspace_->revision());
  }

  requests_.commit();
  composer_.retire(stamp_);
  trees_.trim();
  cache_.trim(options_.cachedTiles, options_.cachedCells);
  if (outcome_.isShortOfMemory) emptyCache();
}

std::vector<DrawTileRef> View::selectAndCompose(bool isMoving, double& uploadAllowance) {
  const Stamp previous = stamp_++;
  const Choice choice{options_, chosenFor_, keys_, requests_, stamp_, previous, isMoving};
  requests_.begin(stamp_, options_.queue);
  clusters_ = ClusterSelector(choice, zones_, trees_, cache_).choose();
  std::vector<DrawTileRef> drawTiles = std::move(clusters_.drawTiles);
  if (const DrawTileRef& grid = emptyGrid_.tileFor(chosenFor_, options_)) {
    drawTiles.push_back(grid);
    clusters_.spent.add(grid->level, grid->instances.count);
  }

  for (const auto& [handle, zone] : zones_.standalone()) clusters_.standalone.push_back(&zone);
  trees_.chooseZones(clusters_.standalone, chosenFor_, options_.budget, stamp_, clusters_.unseen);
  std::vector<Node*> before = std::move(outcome_.held);
  outcome_ = Selector(choice, clusters_.spent, uploadAllowance).choose(trees_.chosen());
  uploadAllowance -= outcome_.uploads;
  progress_ = clusters_ + outcome_;
  generatedTiles_ += progress_.generated;
  cacheHits_ += progress_.cacheHits;
  frame_.ranOutOfMemory = frame_.ranOutOfMemory || outcome_.hasGivenUp;

  // Children go to the cache before their parents, and so leave it first.
  before.insert(before.end(), outcome_.spare.begin(), outcome_.spare.end());
  for (Node* node : std::views::reverse(before)) {
    if (node->heldAt != stamp_) putInCache(*node);
  }

  for (ZoneTree* tree : trees_.chosen()) {
    composer_.composeZone(*tree, stamp_);
    if (!tree->isWaiting) tree->oldPicture.clear();
    // With no ground at all, a zone is drawn wherever it could be. One may not fly in all of that.
    if (tree->lacksGround && (tree->style.traits & kKeepIn) != 0 && tree->oldPicture.empty()) continue;
    for (const DrawTileRef& tile : tree->picture()) drawTiles.emplace_back(tile)->style = tree->style;
  }
  return drawTiles;
}

/// The selector cannot count old pictures, nor know just how many faces the seams will have. If they break the budget,
/// this sees to it that another choice has less, and returns true.
bool View::makeRoom(std::span<const DrawTileRef> drawTiles) {
  ByLevel<double> cells;
  for (const DrawTileRef& drawTile : drawTiles) cells.add(drawTile->level, drawTile->instances.count);
  for (int level = 0; level <= kFinestLevel; ++level) {
    if (cells[level] <= options_.budget[level]) continue;
    for (ZoneTree* tree : trees_.chosen()) {
      if (!std::exchange(tree->oldPicture, {}).empty()) return true;
    }
    if (Branch* last = outcome_.lastDrawn[level]) {
      last->cost = 2 * last->cost + static_cast<uint32_t>(cells[level] - options_.budget[level]) + 1;
      return true;
    }
    if (Cluster* last = clusters_.lastSplit) {
      last->penalty = 2 * last->penalty + static_cast<uint32_t>(cells[level] - options_.budget[level]) + 1;
      return true;
    }
  }
  return false;
}

}  // namespace bdg
