#include "view/selector.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "tasks/tile_job.h"
#include "view/frame.h"
#include "volume/ground_needs.h"

namespace bdg {

Selector::Selector(const Choice& choice, const ByLevel<double>& spent, double uploadAllowance)
    : choice_(choice), rule_(choice.options, choice.frustums), uploadAllowance_(uploadAllowance), spent_(spent) {}

Selector::Outcome Selector::choose(std::span<ZoneTree* const> trees) && {
  for (ZoneTree* tree : trees) {
    Node& root = *tree->root;
    tree->drawn.clear();
    tree->isWaiting = false;
    nameRootLevel(*tree);
    spent_.add(root.drawTile->level, root.drawTile->instances.count);
    tree->lacksGround = !draw(*tree, root);
    if (!tree->lacksGround) proposeChildren(*tree, root, false);
  }
  while (!heap_.empty()) {
    std::ranges::pop_heap(heap_, {}, &Candidate::priority);
    const Candidate candidate = heap_.back();
    heap_.pop_back();
    consider(candidate);
  }
  pinAncestors(trees);
  return std::move(outcome_);
}

/// A small zone has the same boxes at several coarse levels. Its root stands for them all, under the level wanted.
void Selector::nameRootLevel(ZoneTree& tree) const {
  const Box& region = tree.spec.region;
  const int finest = tree.spec.resolution.level;
  if (tree.spec.kind != TileKind::Boxes) return;

  const double distance = choice_.frustums.distanceTo(tree.bounds);
  const double cells = region.cells(stepOf(finest)).volume();
  uint8_t coarseness = 0;
  for (int level = finest; level > 1 && region.cells(stepOf(level - 1)).volume() == cells; --level, ++coarseness) {
    const auto step = rule_.stepBetween(TileKind::Boxes, {level - 1, stepOf(level - 1)}, {level, stepOf(level)}, 0);
    const uint8_t previous =
        tree.rootCoarseness == LevelChooser::kUnknown ? tree.rootCoarseness : tree.rootCoarseness > coarseness;
    if (rule_.choose(step, distance, previous) == 0) break;
  }
  tree.rootCoarseness = coarseness;
  tree.root->drawTile->level = finest - coarseness;
}

/// Returns whether the ground is there that its columns call for.
bool Selector::draw(ZoneTree& tree, Node& node) {
  tree.drawn.push_back(&node);
  node.replaced = 0;
  node.signature = scrambled(node.drawTile->key);
  const bool hasGround = tree.source->surfaces() == nullptr || node.tile.bounds.empty() ||
                         requestGroundToDraw(*tree.source, node.tile.bounds, node.resolution.step.y);
  outcome_.wantsGround = outcome_.wantsGround || !hasGround;
  return hasGround;
}

void Selector::proposeChildren(ZoneTree& tree, Node& node, bool isWhollyVisible) {
  const CullFrustums& frustums = choice_.frustums;
  const Tile& tile = node.tile;
  if (tile.children.empty()) return;
  const DetailRule::Step step = rule_.stepBetween(tree.spec.kind, node.resolution, tile.childResolution, tile.error);
  // A tile may have a thousand children. If they are all too far, and were last time, there is nothing to do.
  const bool isFar = rule_.choose(step, choice_.distanceTo(node.childBounds, true), LevelChooser::kUnknown) > 0;
  if (isFar && node.areChildrenUnwanted) return;
  node.areChildrenUnwanted = isFar;
  const bool isHeldBack = choice_.isHeldBack(tile.childResolution.level);
  const bool isOpen = (tree.style.traits & kOpenTop) != 0;
  const Int top = isOpen ? heightTick(drawnTop(tree.style, frustums, choice_.options)) : kHeightLimit;
  const double cellMetres = nominalMetres(node.resolution.step.y);

  for (uint32_t i = 0; i < tile.children.size(); ++i) {
    const OrientedBox& bounds = tile.children[i].bounds;
    Branch& branch = node.branches[i];
    const bool isIncumbent = branch.chosenAt == choice_.previous;
    const bool wasDrawn = branch.drawnAt == choice_.previous && branch.node;
    if (isHeldBack && !wasDrawn && outcome_.isDeferring && !isFar) continue;
    const double distance = choice_.distanceTo(bounds, isIncumbent);
    branch.coarseness = rule_.choose(step, distance, branch.coarseness);
    const bool stays = choice_.isMoving && wasDrawn && branch.node->pinnedAt == choice_.previous;
    if ((branch.coarseness > 0 && !stays) || branch.hasFailed() || tile.children[i].region.low.z > top) continue;
    node.areChildrenUnwanted = false;

    const Visibility visibility = isWhollyVisible ? Visibility::Wholly : frustums.testTile(bounds, isIncumbent);
    if (visibility == Visibility::Hidden) continue;
    outcome_.isDeferring = outcome_.isDeferring || (isHeldBack && !wasDrawn) || branch.coarseness > 0;
    if (isHeldBack && !wasDrawn) continue;

    const bool isWhole =
        visibility == Visibility::Wholly && (!isIncumbent || frustums.testExactly(bounds) == visibility);
    heap_.push_back({Choice::priorityOf(cellMetres, distance, isIncumbent), &tree, &node, i, isWhole});
    std::ranges::push_heap(heap_, {}, &Candidate::priority);
  }
}

/// Takes in the candidate's tile, if it has just been made.
void Selector::collect(const Candidate& candidate) {
  Branch& branch = candidate.parent->branches[candidate.child];
  const std::shared_ptr<Request> finished = Requests::takeFinished(branch.request);
  if (!finished) return;
  auto& job = static_cast<TileJob&>(*finished->job);
  try {
    branch.node = std::make_unique<Node>(choice_.keys, candidate.tree->zone, finished->paletteVersion,
                                         job.spec.resolution, job.take(), &branch);
    branch.cost = branch.node->drawTile->instances.count + static_cast<uint32_t>(branch.node->tile.borders.size());
    ++outcome_.generated;
  } catch (const std::bad_alloc&) {
    ++branch.failures;
    outcome_.isShortOfMemory = true;
    outcome_.hasGivenUp = outcome_.hasGivenUp || branch.hasFailed();
  }
}

void Selector::consider(const Candidate& candidate) {
  auto& [priority, tree, parent, child, isWhollyVisible] = candidate;
  const int level = parent->tile.childResolution.level;
  const int parentLevel = parent->drawTile->level;
  Branch& branch = parent->branches[child];
  if (isFull_[level]) return;
  const bool wasMissing = !branch.node;
  collect(candidate);
  if (branch.hasFailed()) return;

  // Until the child is drawn, the parent's instances stay too.
  Node* node = branch.node.get();
  const bool isReady = node != nullptr && (node->isAdmitted || outcome_.uploads < uploadAllowance_);
  const double replaced = parent->tile.children[child].replaced;
  const double added = isReady ? branch.cost - replaced : std::max(branch.cost - replaced, 0.0);
  const double addedAtLevel = level == parentLevel ? added : branch.cost;
  const ByLevel<double>& budget = choice_.options.budget;
  if ((added > 0 && spent_[0] + added > budget[0]) ||
      (addedAtLevel > 0 && spent_[level] + addedAtLevel > budget[level])) {
    isFull_[level] = true;  // Nothing farther away may take the room.
    if (node != nullptr && wasMissing) outcome_.spare.push_back(node);
    return;
  }
  spent_[0] += added;
  spent_[level] += addedAtLevel;
  branch.chosenAt = choice_.stamp;
  tree->isWaiting = tree->isWaiting || !isReady;

  if (node == nullptr) {
    return request(candidate);
  }
  if (node->leaveCache() && node->heldAt != choice_.previous) ++outcome_.cacheHits;
  node->heldAt = choice_.stamp;
  outcome_.held.push_back(node);
  if (!isReady) {
    outcome_.isPacing = true;
    return;
  }

  if (!std::exchange(node->isAdmitted, true)) outcome_.uploads += node->drawTile->instances.count;
  if (level != parentLevel) spent_[parentLevel] -= replaced;
  branch.drawnAt = choice_.stamp;
  outcome_.lastDrawn[0] = outcome_.lastDrawn[level] = &branch;
  parent->replaced += parent->tile.children[child].replaced;
  parent->signature += scrambled(scrambled(parent->drawTile->key) + child);
  draw(*tree, *node);
  proposeChildren(*tree, *node, isWhollyVisible);
}

void Selector::request(const Candidate& candidate) {
  outcome_.isWaiting = true;
  choice_.requests.want(candidate.parent->branches[candidate.child].request, candidate.priority, [&] {
    const ZoneTree& tree = *candidate.tree;
    const Tile& parent = candidate.parent->tile;
    const auto job = std::make_shared<TileJob>();
    job->volume = tree.volume;
    job->spec = tree.spec;
    job->spec.resolution = parent.childResolution;
    job->spec.region = parent.children[candidate.child].region;
    job->spec.color = tree.zone->palette.front();
    return Request{job, tree.zone->paletteVersion};
  });
}

void Selector::pinAncestors(std::span<ZoneTree* const> trees) const {
  const auto isPinned = [&](const Branch& branch) {
    return branch.drawnAt == choice_.stamp && branch.node->pinnedAt == choice_.stamp;
  };
  for (const ZoneTree* tree : trees) {
    for (Node* node : std::views::reverse(tree->drawn)) {
      if (isDeferred(node->resolution.level) || (node->replaced > 0 && std::ranges::any_of(node->branches, isPinned))) {
        node->pinnedAt = choice_.stamp;
      }
    }
  }
}

}  // namespace bdg
