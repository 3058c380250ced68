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
    : airspace_(std::move(airspace)), forest_(*airspace_, keys_), composer_(keys_, cache_), requests_(executor) {}

void View::setOptions(const ViewOptions& options) {
  // The time may follow a clock, and change on every frame to no effect.
  hasTimeChanged_ = hasTimeChanged_ || options.time != options_.time;
  options_.time = options.time;
  if (options != options_) revision_.reset();
  options_ = options;
}

void View::setHighlights(std::span<const Cell> cells) {
  const auto boxOf = [](const DrawTileRef& sheet) { return sheet->bounds; };
  if (std::ranges::equal(cells, highlights_, {}, &Cell::box, boxOf)) return;
  highlights_.clear();
  for (const Cell& cell : cells) {
    const Int3& at = cell.index;
    Instances box = wholeCells({{at.y, at.x, at.x + 1, at.z, at.z + 1}}, stepOf(cell.level), Color(1));
    highlights_.push_back(
        std::make_shared<DrawTile>(keys_, std::move(box), cell.box(), cell.level, std::vector<DrawTile::Run>()));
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
  const CullFrustums sight(camera);

  const bool hasChanged = revision_ != airspace_->revision();
  if (hasChanged) sync(now);
  const bool isDue = !isMoving || std::abs(now - sightTime_) >= kChoiceIntervalMs || forest_.isOverBudget();
  const bool mayMissZones = std::exchange(hasTimeChanged_, false) || hasMoved;
  if (hasChanged || (camera != sight_.camera && isDue) ||
      (mayMissZones && !forest_.isChoiceCurrent(sight.exact, options_, stamp_))) {
    sight_ = sight;
    sightTime_ = now;
    choose(isMoving);
  } else if (requests_.anyFinished() || outcome_.isPacing || (outcome_.isDeferring && !isMoving)) {
    choose(isMoving);
  }
  revision_ = airspace_->revision();

  cull(sight);
  frame_.isSettled = camera == sight_.camera && !outcome_.isWaiting && !outcome_.isPacing && !outcome_.isDeferring;
  if (frame_.isSettled) composer_.noteSettled();
}

void View::sync(double now) {
  // Nodes are about to be destroyed, so those in use go to the cache, which they leave by themselves.
  for (Node* node : std::views::reverse(outcome_.held)) shelve(*node);
  outcome_.held.clear();
  const std::unordered_set<ZoneHandle> felled = forest_.sync(options_, now);
  if (!felled.empty()) composer_.forget(felled);
}

void View::choose(bool isMoving) {
  double uploadAllowance = kUploadsPerFrame;
  std::vector<DrawTileRef> sheets = selectAndCompose(isMoving, uploadAllowance);
  while (makeRoom(sheets)) sheets = selectAndCompose(isMoving, uploadAllowance);

  for (const DrawTileRef& sheet : sheets) sheet->chosenAt = stamp_;
  for (const ZoneTree* tree : forest_.chosen()) {
    for (const DrawTileRef& sheet : tree->sheets) sheet->chosenAt = stamp_;
  }
  sheets_ = composer_.batch(std::move(sheets));
  for (const DrawTileRef& sheet : sheets_) {
    sheet->chosenAt = stamp_;
    sheet->repaint();
  }

  requests_.commit(stamp_);
  composer_.retire(stamp_);
  cache_.trim(options_.cachedTiles, options_.cachedCells);
  if (outcome_.isShortOfMemory) emptyCache();
}

std::vector<DrawTileRef> View::selectAndCompose(bool isMoving, double& uploadAllowance) {
  const Stamp previous = stamp_++;
  forest_.chooseZones(sight_, options_, stamp_);
  std::vector<Node*> before = std::move(outcome_.held);
  outcome_ = Selector({options_, sight_, keys_, requests_, stamp_, previous, isMoving}, uploadAllowance)
                 .choose(forest_.chosen());
  uploadAllowance -= outcome_.uploads;
  generatedTiles_ += outcome_.generated;
  cacheHits_ += outcome_.cacheHits;
  frame_.ranOutOfMemory = frame_.ranOutOfMemory || outcome_.hasGivenUp;

  // Children go to the cache before their parents, and so leave it first.
  before.insert(before.end(), outcome_.spare.begin(), outcome_.spare.end());
  for (Node* node : std::views::reverse(before)) {
    if (node->heldAt != stamp_) shelve(*node);
  }

  std::vector<DrawTileRef> sheets;
  for (ZoneTree* tree : forest_.chosen()) {
    composer_.composeZone(*tree, stamp_);
    if (!tree->isWaiting) tree->oldPicture.clear();
    const std::vector<DrawTileRef>& picture = tree->oldPicture.empty() ? tree->sheets : tree->oldPicture;
    sheets.insert(sheets.end(), picture.begin(), picture.end());
  }
  return sheets;
}

/// The selector cannot count old pictures, nor know just how many faces the seams will have. If they break the budget,
/// this sees to it that another choice has less, and returns true.
bool View::makeRoom(std::span<const DrawTileRef> sheets) {
  ByLevel<double> cells;
  for (const DrawTileRef& sheet : sheets) cells.add(sheet->level, sheet->instances.count);
  for (int level = 0; level <= kFinestLevel; ++level) {
    if (cells[level] <= options_.budget[level]) continue;
    for (ZoneTree* tree : forest_.chosen()) {
      if (!std::exchange(tree->oldPicture, {}).empty()) return true;
    }
    if (Branch* last = outcome_.lastDrawn[level]) {
      last->cost = 2 * last->cost + static_cast<uint32_t>(cells[level] - options_.budget[level]) + 1;
      return true;
    }
  }
  return false;
}

void View::cull(const CullFrustums& sight) {
  ++frameNumber_;
  const auto show = [&](std::span<const DrawTileRef> sheets, std::vector<Frame::Item>& items) {
    items.clear();
    for (const DrawTileRef& sheet : sheets) {
      if (sight.test(sheet->orientedBox, sheet->lastFrame + 1 == frameNumber_) == Visibility::Hidden) continue;
      sheet->deliver();
      sheet->lastFrame = frameNumber_;
      items.push_back({sheet, sheet->instances.origin - sight.camera.position});
    }
  };
  show(sheets_, frame_.items);
  show(highlights_, frame_.highlights);
}

void View::emptyCache() {
  cache_.trim({}, {});
  Buffer::freeIdle();
}

void View::fallBack() {
  const double drawn = stats().activeCells[0];
  outcome_ = {};
  sheets_.clear();
  frame_.items.clear();
  requests_.clear();
  forest_.prune();
  composer_.clear();
  emptyCache();
  revision_.reset();
  options_.budget[0] = std::min(options_.budget[0], drawn / 2);  // Or the same would happen again.
}

std::optional<Hit> View::pick(const Ray& ray) const {
  std::optional<Hit> first = forest_.pickShells(ray, options_);
  for (const DrawTileRef& sheet : sheets_) {
    if (sheet->instances.shape == Shape::Box) keepNearer(first, pickBox(*sheet, ray));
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
  for (const Frame::Item& item : frame_.items) stats.activeCells.add(item.sheet->level, item.sheet->instances.count);
  return stats;
}

}  // namespace bdg
