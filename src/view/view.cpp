#include "view/view.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "tiles/box_kernel.h"

namespace bdg {
namespace {

constexpr double kChoiceIntervalMs = 200;
/// A frame brings in new tiles until they come to this many instances: about 2 MB.
constexpr double kUploadsPerFrame = 20'000;

}  // namespace

View::View(std::shared_ptr<const Airspace> airspace, Executor& executor)
    : airspace_(std::move(airspace)), trees_(*airspace_, keys_), composer_(keys_, cache_), requests_(executor) {}

void View::setOptions(ViewOptions options) {
  if (std::exchange(budgetAsked_, options.budget[0]) == options.budget[0]) options.budget[0] = options_.budget[0];
  // The time may follow a clock, and change on every frame to no effect.
  hasTimeChanged_ = hasTimeChanged_ || options.time != options_.time;
  options_.time = options.time;
  if (options != options_) revision_.reset();
  options_ = options;
}

void View::setHighlights(std::span<const Cell> cells) {
  const auto boxOf = [](const DrawTileRef& drawTile) { return drawTile->bounds; };
  if (std::ranges::equal(cells, highlights_, {}, &Cell::box, boxOf)) return;
  highlights_.clear();
  for (const Cell& cell : cells) {
    const Int3& at = cell.index;
    Instances box = wholeCells({{at.y, at.x, at.x + 1, at.z, at.z + 1}}, stepOf(cell.level), Color(1));
    highlights_.push_back(
        std::make_shared<DrawTile>(keys_, std::move(box), cell.box(), cell.level, std::vector<DrawTile::ZoneRange>()));
  }
}

const Frame& View::update(const Camera& given, double now) {
  checkCamera(given);
  const Camera camera = camera_ && isAllButEqual(*camera_, given) ? *camera_ : given;
  frame_.ranOutOfMemory = false;
  try {
    advance(camera, now);
  } catch (const std::bad_alloc&) {
    fallBack();
    frame_.ranOutOfMemory = true;
    advance(camera, now);
  }
  frame_.released = keys_.released;
  keys_.released.clear();
  return frame_;
}

void View::advance(const Camera& camera, double now) {
  const bool hasMoved = camera_ != camera;
  if (camera_ && hasMoved) movedAt_ = now;
  camera_ = camera;
  const bool isMoving = hasMoved ? movedAt_.has_value() : movedAt_ && std::abs(now - *movedAt_) < options_.idleMs;
  const CullFrustums frustums(camera);

  const bool hasChanged = revision_ != airspace_->revision();
  if (hasChanged) sync(now);
  const bool isDue = !isMoving || std::abs(now - chosenAt_) >= kChoiceIntervalMs || trees_.isOverBudget();
  const bool mayMissZones = std::exchange(hasTimeChanged_, false) || hasMoved;
  if (hasChanged || (camera != frustums_.camera && isDue) ||
      (mayMissZones && !trees_.isChoiceCurrent(frustums.exact, options_, stamp_))) {
    frustums_ = frustums;
    chosenAt_ = now;
    choose(isMoving);
  } else if (requests_.anyFinished() || outcome_.isPacing || (outcome_.isDeferring && !isMoving)) {
    choose(isMoving);
  }
  revision_ = airspace_->revision();

  cull(frustums);
  frame_.isSettled = camera == frustums_.camera && !outcome_.isWaiting && !outcome_.isPacing && !outcome_.isDeferring;
  if (frame_.isSettled) composer_.noteSettled();
}

void View::sync(double now) {
  // Nodes are about to be destroyed, so those in use go to the cache, which they leave by themselves.
  for (Node* node : std::views::reverse(outcome_.held)) putInCache(*node);
  outcome_.held.clear();
  const std::unordered_set<ZoneHandle> dropped = trees_.sync(options_, now);
  if (!dropped.empty()) composer_.forget(dropped);
}

void View::choose(bool isMoving) {
  double uploadAllowance = kUploadsPerFrame;
  std::vector<DrawTileRef> drawTiles = selectAndCompose(isMoving, uploadAllowance);
  while (makeRoom(drawTiles)) drawTiles = selectAndCompose(isMoving, uploadAllowance);

  for (const DrawTileRef& drawTile : drawTiles) drawTile->chosenAt = stamp_;
  for (const ZoneTree* tree : trees_.chosen()) {
    for (const DrawTileRef& drawTile : tree->drawTiles) drawTile->chosenAt = stamp_;
  }
  drawTiles_ = composer_.batch(std::move(drawTiles));
  for (const DrawTileRef& drawTile : drawTiles_) {
    drawTile->chosenAt = stamp_;
    drawTile->repaint();
  }

  requests_.commit(stamp_);
  composer_.retire(stamp_);
  cache_.trim(options_.cachedTiles, options_.cachedCells);
  if (outcome_.isShortOfMemory) emptyCache();
}

std::vector<DrawTileRef> View::selectAndCompose(bool isMoving, double& uploadAllowance) {
  const Stamp previous = stamp_++;
  trees_.chooseZones(frustums_, options_, stamp_);
  std::vector<Node*> before = std::move(outcome_.held);
  outcome_ = Selector({options_, frustums_, keys_, requests_, stamp_, previous, isMoving}, uploadAllowance)
                 .choose(trees_.chosen());
  uploadAllowance -= outcome_.uploads;
  generatedTiles_ += outcome_.generated;
  cacheHits_ += outcome_.cacheHits;
  frame_.ranOutOfMemory = frame_.ranOutOfMemory || outcome_.hasGivenUp;

  // Children go to the cache before their parents, and so leave it first.
  before.insert(before.end(), outcome_.spare.begin(), outcome_.spare.end());
  for (Node* node : std::views::reverse(before)) {
    if (node->heldAt != stamp_) putInCache(*node);
  }

  std::vector<DrawTileRef> drawTiles;
  for (ZoneTree* tree : trees_.chosen()) {
    composer_.composeZone(*tree, stamp_);
    if (!tree->isWaiting) tree->oldPicture.clear();
    const std::vector<DrawTileRef>& picture = tree->oldPicture.empty() ? tree->drawTiles : tree->oldPicture;
    drawTiles.insert(drawTiles.end(), picture.begin(), picture.end());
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
  }
  return false;
}

void View::cull(const CullFrustums& frustums) {
  ++frameNumber_;
  const auto show = [&](std::span<const DrawTileRef> drawTiles, std::vector<Frame::Item>& items) {
    items.clear();
    for (const DrawTileRef& drawTile : drawTiles) {
      if (frustums.test(drawTile->orientedBox, drawTile->lastFrame + 1 == frameNumber_) == Visibility::Hidden) continue;
      drawTile->deliver();
      drawTile->lastFrame = frameNumber_;
      items.push_back({drawTile, drawTile->instances.origin - frustums.camera.position});
    }
  };
  show(drawTiles_, frame_.items);
  show(highlights_, frame_.highlights);
}

void View::emptyCache() {
  cache_.trim({}, {});
  Buffer::freeIdle();
}

void View::fallBack() {
  const double drawn = stats().activeCells[0];
  outcome_ = {};
  drawTiles_.clear();
  frame_.items.clear();
  requests_.clear();
  trees_.prune();
  composer_.clear();
  emptyCache();
  revision_.reset();
  options_.budget[0] = std::min(options_.budget[0], drawn / 2);  // Or the same would happen again.
}

std::optional<Hit> View::pick(const Ray& ray) const {
  std::optional<Hit> first = trees_.pickShells(ray, options_);
  for (const DrawTileRef& drawTile : drawTiles_) {
    if (drawTile->instances.shape == Shape::Box) keepNearer(first, pickBox(*drawTile, ray));
  }
  return first;
}

Stats View::stats() const {
  Stats stats{
      .activeTiles = static_cast<double>(frame_.items.size()),
      .cachedCells = cache_.cells(),
      .cachedTiles = static_cast<double>(cache_.tiles()),
      .queuedTiles = static_cast<double>(requests_.size()),
      .generatedTiles = generatedTiles_,
      .cacheHits = cacheHits_,
  };
  for (const Frame::Item& item : frame_.items) stats.activeCells.add(item.tile->level, item.tile->instances.count);
  return stats;
}

}  // namespace bdg
