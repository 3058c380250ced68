// Compiled for speed.
#include "polygon/edge_tree.h"

#include <bit>

#include "base/hash.h"
#include "base/heap.h"

namespace bdg {
namespace {

/// The place of a point on Morton's curve through some bounds.
uint32_t mortonOf(const Point& point, const Rect& bounds) {
  const Point size = bounds.high - bounds.low;
  const Point cell = (point - bounds.low) / (std::max(size.x, size.y) / 0x10000 + 1);
  uint32_t place = 0;
  for (int bit = 15; bit >= 0; --bit) place = place << 2 | (cell.y >> bit & 1) << 1 | (cell.x >> bit & 1);
  return place;
}

/// As `Rect::touches`, without a branch.
bool meet(const Rect& a, const Rect& b) {
  return ((b.high.x - a.low.x) | (b.high.y - a.low.y) | (a.high.x - b.low.x) | (a.high.y - b.low.y)) >= 0;
}

/// Halving gives chains that differ by at most one edge, so only those that are one too long are halved once more.
uint32_t leavesOf(uint32_t edges) {
  const uint32_t chains = std::bit_floor(std::max(edges / EdgeTree::kEdgesInLeaf, 1U));
  return chains + std::min(edges - std::min(edges, chains * EdgeTree::kEdgesInLeaf), chains);
}

}  // namespace

uint64_t hashOf(std::span<const Point> points, uint64_t hash) {
  constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  for (const Point& point : points) hash = scrambled(hash + kGoldenRatio * point.x + point.y);
  return hash;
}

Steps EdgeTree::build(const Rings& rings) {
  Heap<uint64_t> order;
  size_t leaves = 0;
  for (uint32_t i = 0; i < rings.rings.size(); ++i) {
    const Ring& ring = rings.rings[i];
    order.push(uint64_t{mortonOf(rings.points[ring.first], rings.bounds)} << 32 | i);
    leaves += leavesOf(ring.last - ring.first);
    co_yield 20;
  }
  rings_.reserve(rings.rings.size());
  while (!order.empty()) {
    rings_.push_back(rings.rings[static_cast<uint32_t>(order.pop())]);
    co_yield 30;
  }

  // Top down, each branch with the node of its parent, which is left with its last child. Then bottom up.
  nodes_.reserve(2 * leaves - 1);
  Stack<Branch> stack;
  for (stack.push(root()); !stack.empty();) {
    const Branch branch = stack.pop();
    const auto index = static_cast<uint32_t>(nodes_.size());
    if (index > 0) nodes_[branch.node].secondHalf = index;
    Rect& bounds = nodes_.emplace_back().bounds;
    if (branch.isLeaf()) {
      const auto chain = std::span(rings.points).subspan(branch.first, branch.last + 1 - branch.first);
      bounds = boundsOf(chain);
      hash_ = hashOf(chain, hash_);
    } else {
      for (const int which : {1, 0}) stack.push(half(branch, which, index));
    }
    co_yield 8;
  }
  for (size_t i = nodes_.size(); i-- > 0;) {
    if (nodes_[i].secondHalf != 0) nodes_[i].bounds = nodes_[i + 1].bounds | nodes_[nodes_[i].secondHalf].bounds;
    co_yield 2;
  }
}

Steps EdgeTree::forEachNearPair(Int distance, double& budget,
                                std::function<bool(const Leaf&, const Leaf&)> visit) const {
  // Each level of each of the two leaves at most two pairs waiting.
  std::array<std::pair<Branch, Branch>, 256> pairs;
  size_t waiting = 0;
  const auto takeSome = [&]() __attribute__((noinline)) {
    const auto boundsOf = [&](const Branch& branch) -> const Rect& { return nodes_[branch.node].bounds; };
    const auto leafOf = [&](const Branch& leaf) {
      return Leaf{&rings_[leaf.firstRing], &boundsOf(leaf), leaf.first, leaf.last};
    };
    const auto girthOf = [&](const Branch& branch) {
      const Point size = boundsOf(branch).high - boundsOf(branch).low;
      return branch.isLeaf() ? -1 : size.x + size.y;
    };
    int cost = 0;
    for (; waiting > 0 && cost < 10'000; ++cost) {
      auto [a, b] = pairs[--waiting];
      if (girthOf(a) < girthOf(b)) std::swap(a, b);
      if (a.isLeaf()) {
        if (!visit(leafOf(a), leafOf(b))) return budget;
        cost += kEdgesInLeaf;
        continue;
      }
      const std::array halves{half(a, 0, a.node + 1), half(a, 1, nodes_[a.node].secondHalf)};
      const bool isSelf = a.node == b.node;
      const Rect reach = boundsOf(isSelf ? halves[0] : b).grown(distance);
      const auto keepIf = [&](bool isNear, const Branch& first, const Branch& second) {
        pairs[waiting] = {first, second};
        waiting += isNear ? 1 : 0;
      };
      keepIf(meet(reach, boundsOf(halves[1])), halves[1], isSelf ? halves[0] : b);
      if (isSelf) keepIf(true, halves[1], halves[1]);
      keepIf(meet(reach, boundsOf(halves[0])), halves[0], isSelf ? halves[0] : b);
    }
    return static_cast<double>(cost);
  };
  for (pairs[waiting++] = {root(), root()}; waiting > 0 && budget > 0;) {
    const double cost = takeSome();
    budget -= cost;
    co_yield cost;
  }
}

void EdgeTree::write(ByteWriter& out) const {
  out.write(rings_);
  out.write(nodes_);
  out.write(hash_);
}

EdgeTree EdgeTree::read(ByteReader& in) {
  EdgeTree tree;
  tree.rings_ = in.readVector<Ring>();
  tree.nodes_ = in.readVector<Node>();
  tree.hash_ = in.read<uint64_t>();
  return tree;
}

}  // namespace bdg
