#include "view/selector.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace bdg {
namespace {

/// What is there already counts as this much nearer, so that near ties are not settled anew by each sway of the camera.
constexpr double kIncumbentMetres = 2;
constexpr double kIncumbentShare = 1.1;

}  // namespace

Selector::Selector(const Context& context, double uploadAllowance)
    : context_(context),
      rule_(context.options, context.frustums.exact, context.frustums.camera.height),
      uploadAllowance_(uploadAllowance) {}

Selector::Outcome Selector::choose(std::span<ZoneTree* const> trees) && {
  for (ZoneTree* tree : trees) {
    Node& root = *tree->root;
    tree->drawn.clear();
    tree->isWaiting = false;
    nameRootLevel(*tree);
    spent_.add(root.drawTile->level, root.drawTile->instances.count);
    draw(*tree, root);
    proposeChildren(*tree, root, false);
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

  const double distance = tree.zone->orientedBounds().distanceTo(context_.frustums.exact.eye());
  const double cells = region.cells(stepOf(finest)).volume();
  uint8_t coarseness = 0;
  for (int level = finest; level > 1 && region.cells(stepOf(level - 1)).volume() == cells; --level, ++coarseness) {
    const auto step = rule_.stepBetween({level - 1, stepOf(level - 1)}, {level, stepOf(level)}, 0);
    const uint8_t previous =
        tree.rootCoarseness == LevelChooser::kUnknown ? tree.rootCoarseness : tree.rootCoarseness > coarseness;
    if (rule_.choose(step, distance, previous) == 0) break;
  }
  tree.rootCoarseness = coarseness;
  tree.root->drawTile->level = finest - coarseness;
}

void Selector::draw(ZoneTree& tree, Node& node) {
  tree.drawn.push_back(&node);
  node.replaced = 0;
  node.signature = scrambled(node.drawTile->key);
}

void Selector::proposeChildren(ZoneTree& tree, Node& node, bool isWhollyVisible) {
  const CullFrustums& frustums = context_.frustums;
  const Tile& tile = node.tile;
  if (tile.children.empty()) return;
  const DetailRule::Step step = rule_.stepBetween(node.resolution, tile.childResolution, tile.sag);
  const bool isHeldBack = context_.isMoving && isDeferred(tile.childResolution.level);
  const double cellMetres = nominalMetres(node.resolution.step.y);

  for (uint32_t i = 0; i < tile.children.size(); ++i) {
    const OrientedBox& bounds = tile.children[i].bounds;
    Branch& branch = node.branches[i];
    const bool isIncumbent = branch.chosenAt == context_.previous;
    const bool wasDrawn = branch.drawnAt == context_.previous && branch.node;
    const double distance = bounds.distanceTo(frustums.exact.eye()) - (isIncumbent ? kIncumbentMetres : 0);
    branch.coarseness = rule_.choose(step, distance, branch.coarseness);
    const bool stays = context_.isMoving && wasDrawn && branch.node->pinnedAt == context_.previous;
    if ((branch.coarseness > 0 && !stays) || branch.hasFailed()) continue;

    const Visibility visibility = isWhollyVisible ? Visibility::Wholly : frustums.test(bounds, isIncumbent);
    if (visibility == Visibility::Hidden) continue;
    outcome_.isDeferring = outcome_.isDeferring || (isHeldBack && !wasDrawn) || branch.coarseness > 0;
    if (isHeldBack && !wasDrawn) continue;

    const double priority = cellMetres / (std::max(distance, 0.0) + kIncumbentMetres);
    const bool isWhole =
        visibility == Visibility::Wholly && (!isIncumbent || frustums.exact.test(bounds) == visibility);
    heap_.push_back({priority * (isIncumbent ? kIncumbentShare : 1), &tree, &node, i, isWhole});
    std::ranges::push_heap(heap_, {}, &Candidate::priority);
  }
}

/// Takes in the candidate's tile, if it has just been made.
void Selector::collect(const Candidate& candidate) {
  Branch& branch = candidate.parent->branches[candidate.child];
  const auto request = std::static_pointer_cast<Requests::Request>(branch.job.lock());
  if (!request || !request->isFinished() || request->cancelled) return;
  branch.job.reset();
  try {
    branch.node = std::make_unique<Node>(context_.keys, candidate.tree->zone, request->paletteVersion,
                                         request->spec.resolution, request->take(), &branch);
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
  const ByLevel<double>& budget = context_.options.budget;
  if ((added > 0 && spent_[0] + added > budget[0]) ||
      (addedAtLevel > 0 && spent_[level] + addedAtLevel > budget[level])) {
    isFull_[level] = true;  // Nothing farther away may take the room.
    if (node != nullptr && wasMissing) outcome_.spare.push_back(node);
    return;
  }
  spent_[0] += added;
  spent_[level] += addedAtLevel;
  branch.chosenAt = context_.stamp;
  tree->isWaiting = tree->isWaiting || !isReady;

  if (node == nullptr) {
    outcome_.isWaiting = true;
    context_.requests.want(*tree, *parent, child, priority, context_.stamp, context_.options.queue);
    return;
  }
  if (node->leaveCache() && node->heldAt != context_.previous) ++outcome_.cacheHits;
  node->heldAt = context_.stamp;
  outcome_.held.push_back(node);
  if (!isReady) {
    outcome_.isPacing = true;
    return;
  }

  if (!std::exchange(node->isAdmitted, true)) outcome_.uploads += node->drawTile->instances.count;
  if (level != parentLevel) spent_[parentLevel] -= replaced;
  branch.drawnAt = context_.stamp;
  outcome_.lastDrawn[0] = outcome_.lastDrawn[level] = &branch;
  parent->replaced += parent->tile.children[child].replaced;
  parent->signature += scrambled(scrambled(parent->drawTile->key) + child);
  draw(*tree, *node);
  proposeChildren(*tree, *node, isWhollyVisible);
}

void Selector::pinAncestors(std::span<ZoneTree* const> trees) const {
  const auto isPinned = [&](const Branch& branch) {
    return branch.drawnAt == context_.stamp && branch.node->pinnedAt == context_.stamp;
  };
  for (const ZoneTree* tree : trees) {
    for (Node* node : std::views::reverse(tree->drawn)) {
      if (isDeferred(node->resolution.level) || (node->replaced > 0 && std::ranges::any_of(node->branches, isPinned))) {
        node->pinnedAt = context_.stamp;
      }
    }
  }
}

}  // namespace bdg
