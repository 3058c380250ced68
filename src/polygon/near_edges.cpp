// Compiled for speed.

// A tree of boxes, four to a node, is built over the edges in the order in which they come, and is joined with itself.

#include "polygon/near_edges.h"

#include <bit>

namespace bdg {
namespace {

using Int4 = int32_t __attribute__((vector_size(16)));
constexpr uint32_t kLanes = 4;
constexpr size_t kNodesAtATime = 1024;

[[gnu::always_inline]] inline Int4 least(Int4 a, Int4 b) { return a < b ? a : b; }

/// The least x and y, and the greatest negated, so that a union is a minimum.
using Corners = Int4;
constexpr Corners kNowhere = Corners{} + INT32_MAX;

/// Four boxes: a vector for each of the four numbers of `Corners`.
struct Node {
  [[gnu::always_inline]] static Node of(const std::array<Corners, kLanes>& boxes) {
    const auto [a, b, c, d] = boxes;
    return {{Int4{a[0], b[0], c[0], d[0]}, Int4{a[1], b[1], c[1], d[1]}, Int4{a[2], b[2], c[2], d[2]},
             Int4{a[3], b[3], c[3], d[3]}}};
  }

  [[nodiscard, gnu::always_inline]] Corners bounds() const {
    const auto [a, b, c, d] = of(sides).sides;
    return least(least(a, b), least(c, d));
  }

  /// Bit 4i + j says that box i comes within a step of the other's box j.
  [[nodiscard, gnu::always_inline]] uint32_t near(const Node& other) const {
    Int4 bits{};
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      Int4 isNear = Int4{1, 2, 4, 8} << kLanes * lane;
      for (size_t side = 0; side < sides.size(); ++side) isNear &= 1 - other.sides[side ^ 2] >= sides[side][lane];
      bits |= isNear;
    }
    return bits[0] | bits[1] | bits[2] | bits[3];
  }

  std::array<Int4, 4> sides;
};

class SelfJoin {
 public:
  SelfJoin(const Rings& rings, Int distance, std::function<bool(RingEdge, RingEdge)> visit)
      : rings_(rings), visit_(std::move(visit)) {
    const Point size = rings.bounds.high - rings.bounds.low;
    shift_ = std::bit_width(static_cast<uint64_t>(distance | (size.x | size.y) >> 30));
  }

  Steps run(std::span<const Ring> order, double& budget) {
    const size_t mostLeaves = rings_.points.size() / kLanes + order.size();
    leaves_.reserve(mostLeaves);
    nodes_.reserve(mostLeaves + mostLeaves / 3 + kMostLevels);
    for (const Ring& ring : order) {
      for (uint32_t first = ring.first; first < ring.last; first += kLanes * kNodesAtATime)
        co_yield addLeaves(ring, first);
    }
    for (size_t first = 0, end = 0; (end = nodes_.size()) > first + 1; first = end) {
      starts_[++top_] = end;
      for (size_t child = first; child < end; child += kLanes * kNodesAtATime) co_yield addParents(child, end);
    }
    for (pairs_[waiting_++] = {top_, 0, 0}; waiting_ > 0 && budget > 0;) {
      const double cost = joinSome(budget);
      budget -= cost;
      co_yield cost;
    }
  }

 private:
  static constexpr size_t kMostLevels = 16;

  /// Two nodes of one level, by their places in it.
  struct Pair {
    uint32_t level, a, b;
  };

  [[nodiscard, gnu::always_inline]] Corners cornersOf(const Point& point) const {
    const auto x = static_cast<int32_t>((point.x - rings_.bounds.low.x) >> shift_);
    const auto y = static_cast<int32_t>((point.y - rings_.bounds.low.y) >> shift_);
    return Corners{x, y, -x, -y};
  }

  /// These three return their cost.
  [[gnu::noinline]] double addLeaves(const Ring& ring, uint32_t first) {
    const uint32_t end = std::min<uint32_t>(first + kLanes * kNodesAtATime, ring.last);
    Corners from = cornersOf(rings_.points[first]);
    for (uint32_t edge = first; edge < end;) {
      leaves_.push_back({&ring, edge});
      std::array boxes{kNowhere, kNowhere, kNowhere, kNowhere};
      for (uint32_t lane = 0; lane < kLanes && edge < end; ++lane) {
        const Corners to = cornersOf(rings_.points[++edge]);
        boxes[lane] = least(std::exchange(from, to), to);
      }
      nodes_.push_back(Node::of(boxes));
    }
    return end - first;
  }

  [[gnu::noinline]] double addParents(size_t first, size_t end) {
    end = std::min(end, first + kLanes * kNodesAtATime);
    for (size_t child = first; child < end;) {
      std::array boxes{kNowhere, kNowhere, kNowhere, kNowhere};
      for (uint32_t lane = 0; lane < kLanes && child < end; ++lane) boxes[lane] = nodes_[child++].bounds();
      nodes_.push_back(Node::of(boxes));
    }
    return static_cast<double>(end - first);
  }

  [[gnu::noinline]] double joinSome(double budget) {
    // Of a node with itself: each two children once, and each with itself; or the edges that are not neighbours.
    constexpr uint32_t kOwnChildren = 0x8CEF, kOwnEdges = 0x008C, kLastWithFirst = 0x1000;
    uint32_t cost = 0;
    for (; waiting_ > 0 && cost < 10'000; cost += 2) {
      const auto [level, a, b] = pairs_[--waiting_];
      uint32_t near = nodes_[starts_[level] + a].near(nodes_[starts_[level] + b]);
      if (level > 0) {
        for (near &= a == b ? kOwnChildren : ~0U; near != 0; near &= near - 1) {
          const uint32_t bit = std::countr_zero(near);
          pairs_[waiting_++] = {level - 1, kLanes * a + bit / kLanes, kLanes * b + bit % kLanes};
        }
        continue;
      }
      const RingEdge &one = leaves_[a], &other = leaves_[b];
      near &= a == b ? kOwnEdges : ~0U;
      near &= b == a + 1 && one.ring == other.ring ? ~kLastWithFirst : ~0U;
      for (; near != 0; near &= near - 1, ++cost) {
        const uint32_t bit = std::countr_zero(near);
        const uint32_t i = one.first + bit / kLanes, j = other.first + bit % kLanes;
        const bool closesRing = i == one.ring->first && j + 1 == one.ring->last;
        if (!closesRing && !visit_({one.ring, i}, {other.ring, j})) return budget;
      }
    }
    return cost;
  }

  const Rings& rings_;
  std::function<bool(RingEdge, RingEdge)> visit_;
  int shift_ = 0;                 ///< From units to steps, each of which is longer than the distance.
  std::vector<RingEdge> leaves_;  ///< The first edge of each.
  std::vector<Node> nodes_;       ///< Level by level, from the leaves up.
  std::array<uint32_t, kMostLevels> starts_{};
  uint32_t top_ = 0;
  std::array<Pair, kMostLevels * kLanes * kLanes> pairs_;
  size_t waiting_ = 0;
};

}  // namespace

Steps forEachNearPair(const Rings& rings, std::span<const Ring> order, Int distance, double& budget,
                      std::function<bool(RingEdge, RingEdge)> visit) {
  SelfJoin join(rings, distance, std::move(visit));
  co_yield join.run(order, budget);
}

}  // namespace bdg
