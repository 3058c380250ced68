#pragma once

#include "base/bytes.h"
#include "polygon/rings.h"

namespace bdg {

uint64_t hashOf(std::span<const Point> points, uint64_t hash = 0);

/// Rings, indexed so that work in a window costs only the logarithm of the edges that are not near it.
/// It is one binary tree, which halves the list of rings, and then each ring's chain of edges.
class EdgeTree {
 public:
  static constexpr uint32_t kEdgesInLeaf = 8;

  Steps build(const Rings& rings);

  /// Calls `leaf(first, last)` for each few edges that it comes to, going down wherever `enter(bounds, first, last)`
  /// accepts a chain. Those are the indexes of its ends, and for several rings they are equal.
  void search(auto&& enter, auto&& leaf) const {
    Stack<Branch> stack;
    for (stack.push(root()); !stack.empty();) {
      const Branch branch = stack.pop();
      const Node& node = nodes_[branch.node];
      if (!enter(node.bounds, branch.first, branch.isChain() ? branch.last : branch.first)) continue;
      if (branch.isLeaf()) {
        leaf(branch.first, branch.last);
      } else {
        stack.push(half(branch, 1, node.secondHalf));
        stack.push(half(branch, 0, branch.node + 1));
      }
    }
  }

  /// Those that are near each other are together.
  [[nodiscard]] std::span<const Ring> rings() const { return rings_; }

  /// Of all the points, so that nobody has to read millions of them again.
  [[nodiscard]] uint64_t hash() const { return hash_; }

  void write(ByteWriter& out) const;
  static EdgeTree read(ByteReader& in);

 private:
  /// Its first half follows it.
  struct Node {
    Rect bounds;
    uint32_t secondHalf = 0;
  };

  /// What a node stands for: several rings, or else a chain of points of one.
  struct Branch {
    uint32_t node, firstRing, lastRing, first, last;

    [[nodiscard]] bool isChain() const { return firstRing == lastRing; }
    [[nodiscard]] bool isLeaf() const { return isChain() && last - first <= kEdgesInLeaf; }
  };

  template <class T>
  class Stack {
   public:
    [[nodiscard]] bool empty() const { return size_ == 0; }
    void push(const T& item) { items_[size_++] = item; }
    T pop() { return items_[--size_]; }

   private:
    std::array<T, 64> items_;
    size_t size_ = 0;
  };

  [[nodiscard]] Branch over(uint32_t node, uint32_t firstRing, uint32_t lastRing) const {
    return {node, firstRing, lastRing, rings_[firstRing].first, rings_[firstRing].last};
  }
  [[nodiscard]] Branch root() const { return over(0, 0, static_cast<uint32_t>(rings_.size() - 1)); }

  [[nodiscard]] Branch half(const Branch& whole, int which, uint32_t node) const {
    const auto [_, firstRing, lastRing, first, last] = whole;
    if (whole.isChain()) {
      const uint32_t middle = (first + last) / 2;
      return {node, firstRing, lastRing, which == 0 ? first : middle, which == 0 ? middle : last};
    }
    const uint32_t middle = (firstRing + lastRing) / 2;
    return which == 0 ? over(node, firstRing, middle) : over(node, middle + 1, lastRing);
  }

  std::vector<Ring> rings_;
  std::vector<Node> nodes_;
  uint64_t hash_ = 0;
};

}  // namespace bdg
