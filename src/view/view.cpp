#include "view/view.h"

#include <algorithm>
#include <utility>

#include "tiles/box_kernel.h"

namespace bdg {
namespace {

constexpr double kChoiceIntervalMs = 200;

}  // namespace

View::View(std::shared_ptr<const Airspace> airspace, Executor& executor)
    : airspace_(std::move(airspace)),
      zones_(*airspace_),
      trees_(zones_, keys_),
      composer_(keys_, cache_),
      emptyGrid_(keys_),
      requests_(executor) {}

void View::setOptions(ViewOptions options) {
  if (std::exchange(budgetAsked_, options.budget[0]) == options.budget[0]) options.budget[0] = options_.budget[0];
  // The time may follow a clock, and change on every frame to no effect.
  options_.time = options.time;
  hasOptionsChanged_ = hasOptionsChanged_ || options != options_;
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
  const Camera camera = frustums_ && isAllButEqual(frustums_->camera(), given) ? frustums_->camera() : given;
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
  const bool hasMoved = frustums_ && frustums_->camera() != camera;
  if (hasMoved) movedAt_ = now;
  const bool isMoving = hasMoved || (movedAt_ && std::abs(now - *movedAt_) < options_.idleMs);
  frustums_.emplace(camera, options_.exaggeration);

  catchUp();
  hasZonesChanged_ = trees_.pollGround() || hasZonesChanged_;
  if (hasZonesChanged_) syncTrees(now);
  const bool isDue = !isMoving || std::abs(now - chosenAt_) >= kChoiceIntervalMs || trees_.isOverBudget();
  const auto hasComeIn = [&](const OrientedBox& bounds) { return frustums_->hasComeIn(bounds); };
  const bool canGoOn =
      requests_.anyFinished() || progress_.isPacing || progress_.wantsGround || (progress_.isDeferring && !isMoving);
  if (hasZonesChanged_ || hasOptionsChanged_ || canGoOn || (camera != chosenFor_.camera() && isDue) ||
      (hasMoved && std::ranges::any_of(clusters_.unseen, hasComeIn))) {
    chosenFor_ = *frustums_;
    chosenAt_ = now;
    choose(isMoving);
  }
  hasZonesChanged_ = hasOptionsChanged_ = false;

  cull();
  frame_.isSettled = camera == chosenFor_.camera() && !progress_.isWaiting && !progress_.isPacing &&
                     !progress_.isDeferring && !zones_.unmeasured().isBusy() && !trees_.pollGround();
  frame_.wantsGround = progress_.wantsGround;
  if (frame_.isSettled) composer_.noteSettled();
}

bool View::isEyeInSmallZone() const {
  // A tile of mostly small zones may have some that are five times as large.
  const Position eye = SceneRay{{frustums_->camera().position}, options_.exaggeration}.at(0);
  const Int3 ticks(eye.lon * kDegree, eye.lat * kDegree, heightTick(eye.height));
  const Int3 margin = Int{2} * stepOf(options_.level);
  bool isInside = false;
  airspace_->index().forEachOverlapping({ticks - margin, ticks + margin}, [&](const ZoneRef& zone) {
    const Int3 size = zone->volume->bounds().size();
    isInside = isInside || std::max(size.x, size.y) <= 5 * kSmallSize;
  });
  return isInside;
}

void View::cull() {
  ++frameNumber_;
  // A slice has only one side, and is also seen from below.
  const bool isOutside = !options_.slice && !isEyeInSmallZone();
  const auto show = [&](std::span<const DrawTileRef> drawTiles, std::vector<Frame::Item>& items) {
    items.clear();
    for (const DrawTileRef& tile : drawTiles) {
      if (frustums_->testTile(tile->orientedBox, tile->lastFrame + 1 == frameNumber_) == Visibility::Hidden) continue;
      tile->deliver();
      tile->lastFrame = frameNumber_;
      const bool isClosed = (tile->style.traits & (kSmall | kOpenTop | kKeepIn)) == kSmall;
      items.emplace_back(tile, *frustums_, options_).uniforms.traits += isOutside && isClosed ? kFromOutside : 0;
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
  clusters_ = {};
  drawTiles_.clear();
  frame_.items.clear();
  requests_.clear();
  trees_.prune();
  for (const ClusterTree& tree : zones_.clusterTrees()) {
    if (tree.root() != nullptr) tree.root()->evict();
  }
  composer_.clear();
  emptyCache();
  hasZonesChanged_ = true;
  options_.budget[0] = std::min(options_.budget[0], drawn / 2);  // Or the same would happen again.
}

std::vector<Hit> View::pick(const Ray& ray, double length) {
  catchUp();
  const CullFrustums frustums = frustums_.value_or(CullFrustums({ray.origin, ray.direction, {1, 2, 3}, 1, 1, 1}, {}));
  return Picker(options_, frustums, ray, length).pick(*airspace_, zones_, trees_.chosen());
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
