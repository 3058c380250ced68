// Compiled for speed.

#include "plan/search.h"

#include <numeric>

namespace bdg::plan {
namespace {

/// By how much the way that is left is overrated. Most of what that loses, `tighten` wins back.
/// On a long way, to stray from the straight line costs less, so it takes more to keep the search narrow.
double greedFor(double metres) { return 1.1 + std::min(metres / 400e3, 0.15); }

/// Each node walks its whole leg, so a leg ends after this many squares. `tighten` joins such legs again.
constexpr size_t kLongestWalk = 48;

/// Ticks. They are odd numbers, so that no leg runs exactly through a corner.
constexpr Place kInset{0.2718, 0.3141};

/// The nearest place that is clearly inside a square.
Place inside(const TileKey& key, Place place) {
  return glm::clamp(place, Place(key.box().low) + kInset, Place(key.box().high) - kInset);
}

bool isLater(const std::pair<float, SearchNode*>& a, const std::pair<float, SearchNode*>& b) {
  return a.first > b.first;
}

}  // namespace

Search::Search(LegWalk& walk, const std::array<Vertex, 2>& ends, size_t side, uint16_t round)
    : walk_(walk),
      space_(walk.space()),
      from_(ends[side]),
      to_(ends[1 - side]),
      side_(side),
      round_(round),
      length_(space_.area().distance(from_.place, to_.place)),
      greed_(greedFor(length_)) {}

SearchNode& Search::nodeOf(FreeSquare& square, Layer& layer) {
  SearchNode*& node = layer.nodes[side_];
  if (node == nullptr) node = space_.arena().make<SearchNode>(1).data();
  if (node->round != round_) *node = {.square = &square, .layer = &layer, .key = space_.key(), .round = round_};
  return *node;
}

void Search::enqueue(SearchNode& node, double rank) {
  node.rank = static_cast<float>(rank);
  queue_.emplace_back(node.rank, &node);
  std::ranges::push_heap(queue_, isLater);
}

Steps Search::begin() {
  const glm::i64vec2 tick(glm::floor(from_.place));
  FreeSquare* square = nullptr;
  while ((square = space_.squareAt(tick.x, tick.y, Fit::Rough)) == nullptr) co_yield Steps::kCostOfStep;
  for (Layer& layer : square->layers) {
    if (!layer.holds(from_.height)) continue;
    SearchNode& node = nodeOf(*square, layer);
    node.vertex = {inside(node.key, from_.place), from_.height};
    node.cost = 0;
    enqueue(node, 0);
  }
}

Steps Search::step() {
  if (latest_ == nullptr) co_yield begin();
  SearchNode* node = nullptr;
  while (node == nullptr || node->isClosed) {
    if (queue_.empty()) {
      state_ = hasReachedEdge_ ? State::ReachedEdge : State::WalledIn;
      co_return;
    }
    std::ranges::pop_heap(queue_, isLater);
    node = queue_.back().second;
    queue_.pop_back();
    co_yield 10;
  }
  node->isClosed = true;
  latest_ = node;
  effort_ += 1 << std::clamp(2 * (node->key.bits - 12), 0, 7);

  // So far it has been reached by a step from its neighbour. The neighbour's own leg may lead straight on to it.
  if (const SearchNode* earlier =
          node->neighbour != nullptr && !node->neighbour->endsLeg ? node->neighbour->parent : nullptr) {
    co_yield walk_.walk(earlier->vertex, node->vertex.place, node->cost + kTurnPrice - earlier->cost);
    if (const LegWalk::Pass* arrival = walk_.arrival(std::midpoint(node->layer->low, node->layer->high))) {
      node->parent = earlier;
      node->endsLeg = walk_.passCount() > kLongestWalk;
      node->cost = earlier->cost + arrival->cost;
      node->vertex.height = arrival->height;
    }
  }

  const SearchArea& area = space_.area();
  const double left = area.distance(node->vertex.place, to_.place);
  progress_ = std::max(progress_, 1 - left / (length_ + 1));
  const glm::i64vec2 goal(glm::floor(to_.place));
  if (node->layer->holds(to_.height) && node->key.overlaps(TileKey{goal.x, goal.y, 0}.box())) {
    state_ = State::Found;
  } else {
    co_yield relaxNeighbours(*node);
  }
}

Steps Search::relaxNeighbours(const SearchNode& node) {
  const Box box = node.key.box();
  for (int side = 0; side < 4; ++side) {
    const int axis = side & 1;
    Int3 tick = box.low;
    tick[1 - axis] = side < 2 ? box.low[1 - axis] - 1 : box.high[1 - axis];
    if (!space_.holds(tick.x, tick.y)) {
      hasReachedEdge_ = true;
      continue;
    }
    while (tick[axis] < box.high[axis]) {
      FreeSquare* square = nullptr;
      while ((square = space_.squareAt(tick.x, tick.y, Fit::Rough)) == nullptr) co_yield Steps::kCostOfStep;
      const Int end = std::min(space_.key().box().high[axis], box.high[axis]);
      relax(node, *square, axis, {static_cast<double>(std::exchange(tick[axis], end)), static_cast<double>(end)});
      co_yield space_.takeCost() + 20;
    }
  }
}

void Search::relax(const SearchNode& node, FreeSquare& square, int axis, const Interval& gate) {
  const SearchArea& area = space_.area();
  const SearchNode& origin = node.parent != nullptr && !node.endsLeg ? *node.parent : node;
  for (Layer& layer : square.layers) {
    if ((layer & *node.layer).empty()) {
      for (FreeSquare* each : {node.square, &square}) {
        if (each->fit == Fit::Rough) doubts_.push_back(each);
      }
      continue;
    }
    SearchNode& next = nodeOf(square, layer);
    if (next.isClosed) continue;

    // The shortest way from the leg's start to the goal that touches the gate.
    const int across = 1 - axis;
    Place place = inside(next.key, node.vertex.place);
    const double before = std::abs(place[across] - origin.vertex.place[across]);
    const double after = std::abs(place[across] - to_.place[across]);
    const double best = glm::mix(origin.vertex.place[axis], to_.place[axis], before / (before + after + 1e-9));
    place[axis] = std::clamp(best, gate.low + kInset[axis], gate.high - kInset[axis]);

    const double height = std::clamp(node.vertex.height, layer.low, layer.high);
    const double climb = kClimbPrice * std::abs(height - node.vertex.height);
    const double step = area.distance(node.vertex.place, place);
    const double straight =
        area.distance(origin.vertex.place, place) - area.distance(origin.vertex.place, node.vertex.place);
    const double left = greed_ * area.distance(place, to_.place) + kClimbPrice * std::abs(height - to_.height);
    const double cost = node.cost + climb + step * node.layer->price;
    const double rank = cost - (step - straight) + left;
    if (static_cast<float>(rank) >= next.rank) continue;
    next.vertex = {place, height};
    next.cost = cost;
    next.neighbour = next.parent = &node;
    enqueue(next, rank);
  }
}

std::vector<Vertex> Search::track() const {
  std::vector<Vertex> track{to_};
  // A geodesic could bend out of a large square, so within one the track is led along a straight line.
  const auto goWithinSquare = [&](const Vertex& to) {
    const Vertex from = track.back();
    const int pieces = space_.area().piecesIn(from.place, to.place);
    for (int i = 1; i < pieces; ++i) track.push_back({glm::mix(from.place, to.place, 1.0 * i / pieces), to.height});
    track.push_back(to);
  };
  goWithinSquare(latest_->vertex);
  for (const SearchNode* node = latest_; node->parent != nullptr; node = node->parent) {
    const SearchNode& parent = *node->parent;
    if (&parent == node->neighbour) {
      const double height = std::clamp(node->vertex.height, parent.layer->low, parent.layer->high);
      track.push_back({inside(parent.key, node->vertex.place), height});
      goWithinSquare(parent.vertex);
    } else {
      track.push_back(parent.vertex);
    }
  }
  track.push_back(from_);
  if (side_ == 0) std::ranges::reverse(track);
  return track;
}

}  // namespace bdg::plan
