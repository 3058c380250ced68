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

/// Halving gives chains that differ by at most one edge, so only those that are one too long are halved once more.
uint32_t leavesOf(uint32_t edges) {
  const uint32_t chains = std::bit_floor(std::max(edges / EdgeTree::kEdgesInLeaf, 1U));
  return chains + std::min(edges - std::min(edges, chains * EdgeTree::kEdgesInLeaf), chains);
}

}  // namespace

uint64_t hashOf(std::span<const Point> points, uint64_t hash) {
  // A sum, each of whose terms knows its place: in a chain, every point would wait for the one before.
  constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15, kRootOfTwo = 0x6A09E667F3BCC909;
  uint64_t place = hash;
  for (const Point& point : points) hash += scrambled((place += kRootOfTwo) + kGoldenRatio * point.x + point.y);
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
