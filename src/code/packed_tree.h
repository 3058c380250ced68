#pragma once
// A static R-tree, packed in Hilbert order (Kamel and Faloutsos, "On Packing R-trees", 1993).

#include <array>
#include <bit>
#include <span>
#include <vector>

#include "base/task.h"
#include "code/lattice.h"

namespace bdg {

/// A box rounded out to multiples of four ticks (6 cm), so that it fits in 32 bits even past 180°.
/// It includes all of its faces. The default holds nothing.
struct CoarseBox {
  static constexpr int kShift = 2;
  static constexpr int32_t kFar = std::numeric_limits<int32_t>::max();

  glm::ivec3 low{kFar}, high{-kFar};

  static CoarseBox around(const Box& box) {
    const auto coarse = [](const Int3& ticks) {
      return glm::clamp(ticks >> Int{kShift}, Int{1 - kFar}, Int{kFar - 1});
    };
    return box.empty() ? CoarseBox() : CoarseBox{coarse(box.low), coarse(box.high - Int{1})};
  }

  [[nodiscard]] bool empty() const { return low.x > high.x; }
  [[nodiscard]] Box ticks() const { return Box{low, Int3(high) + Int{1}} * Int3(1 << kShift); }
  CoarseBox operator|(const CoarseBox& other) const { return {glm::min(low, other.low), glm::max(high, other.high)}; }
};

class PackedTree {
 public:
  static constexpr uint32_t kFanOut = 8;

  /// The children of one node, side by side for SIMD.
  class Node {
   public:
    Node();
    [[nodiscard]] CoarseBox child(uint32_t lane) const;
    void setChild(uint32_t lane, const CoarseBox& box);
    [[nodiscard]] CoarseBox bounds() const;

    /// A bit for each child that overlaps a box along the first `Axes` axes.
    template <int Axes>
    [[nodiscard]] uint32_t overlapping(const CoarseBox& box) const {
      Int4 bits{};
      for (size_t half = 0; half < 2; ++half) {
        Int4 hits = Int4{1, 2, 4, 8} << static_cast<int32_t>(4 * half);
        for (int axis = 0; axis < Axes; ++axis) {
          hits &= (low_[axis][half] <= box.high[axis]) & (high_[axis][half] >= box.low[axis]);
        }
        bits |= hits;
      }
      return bits[0] | bits[1] | bits[2] | bits[3];
    }

    /// No more than the squared distance from a coarse tick to each child, where a step along each axis is `scale`.
    [[nodiscard]] std::array<float, kFanOut> squaredDistances(const glm::ivec3& place, const glm::vec3& scale) const {
      using Floats = float __attribute__((vector_size(16)));
      using Unsigned4 = uint32_t __attribute__((vector_size(16)));
      Floats sums[2]{};  // NOLINT(modernize-avoid-c-arrays): as below.
      for (size_t half = 0; half < 2; ++half) {
        for (int axis = 0; axis < 3; ++axis) {
          const Int4 before = Int4{} + (place[axis] - 1), after = Int4{} + (place[axis] + 1);
          const Int4 low = low_[axis][half], high = high_[axis][half];
          const Unsigned4 gap = (Unsigned4(low > after ? low : after) - Unsigned4(after)) |
                                (Unsigned4(before) - Unsigned4(high < before ? high : before));
          const Floats length = __builtin_convertvector(gap, Floats) * scale[axis];
          sums[half] += length * length;
        }
      }
      return std::bit_cast<std::array<float, kFanOut>>(sums);
    }

    /// A bit for each child that `accepts(const Box&, lane)`.
    uint32_t where(auto&& accepts) const {
      uint32_t lanes = 0;
      for (uint32_t lane = 0; lane < kFanOut; ++lane) {
        const CoarseBox box = child(lane);
        if (!box.empty() && accepts(box.ticks(), lane)) lanes |= 1 << lane;
      }
      return lanes;
    }

   private:
    using Int4 = int32_t __attribute__((vector_size(16)));
    Int4 low_[3][2], high_[3][2];  // NOLINT(modernize-avoid-c-arrays): a template would drop the vector attribute.
  };

  [[nodiscard]] const CoarseBox& bounds() const { return bounds_; }
  [[nodiscard]] size_t nodeCount() const { return nodes_.size(); }

  /// Items are numbered in the tree's own order: see `PackedTreeBuilder::order`.
  [[nodiscard]] CoarseBox boxOf(uint32_t item) const {
    return nodes_[firstLeaf_ + item / kFanOut].child(item % kFanOut);
  }

  /// Goes down into the children whose bits `choose(node, nodeIndex)` sets, and calls `found(item)` for the items.
  void search(auto&& choose, auto&& found) const {
    if (nodes_.empty()) return;
    std::array<uint32_t, kFanOut * kMostLevels> stack;
    stack[0] = 0;
    for (size_t waiting = 1; waiting > 0;) {
      const uint32_t index = stack[--waiting];
      const bool isLeaf = index >= firstLeaf_;
      for (uint32_t lanes = choose(nodes_[index], index); lanes != 0; lanes &= lanes - 1) {
        const uint32_t lane = std::countr_zero(lanes);
        if (isLeaf) {
          found((index - firstLeaf_) * kFanOut + lane);
        } else {
          stack[waiting++] = firstChildren_[index] + lane;
        }
      }
    }
  }

  /// A box of a search's own, and a node or an item that it overlaps.
  struct Hit {
    uint32_t box, index;
  };

  /// The items that each of some boxes overlaps on the map, box by box. It takes them all down one level at a time, so
  /// that they wait for memory together. It gives up if the hits come to more than `most`. The two lists are its room.
  std::optional<std::span<const Hit>> searchAll(std::span<const CoarseBox> boxes, size_t most, std::vector<Hit>& hits,
                                                std::vector<Hit>& spare) const;

  /// Calls `found(item)` for the items within a radius of a place, the nearer children of each node first. `found`
  /// returns the radius from then on, and so does this.
  float searchNear(const glm::ivec3& place, const glm::vec3& scale, float radius, auto&& found,
                   uint32_t index = 0) const {
    if (nodes_.empty()) return radius;
    std::array<float, kFanOut> squares = nodes_[index].squaredDistances(place, scale);
    for (;;) {
      // Floats that are not negative sort as their bits do, of which the lowest can hold the lane.
      uint32_t least = ~0U;
      for (uint32_t lane = 0; lane < kFanOut; ++lane)
        least = std::min(least, std::bit_cast<uint32_t>(squares[lane]) / kFanOut * kFanOut + lane);
      const uint32_t lane = least % kFanOut;
      if (squares[lane] >= radius * radius) return radius;
      squares[lane] = std::numeric_limits<float>::infinity();
      radius = index >= firstLeaf_ ? found((index - firstLeaf_) * kFanOut + lane)
                                   : searchNear(place, scale, radius, found, firstChildren_[index] + lane);
    }
  }

 private:
  friend class PackedTreeBuilder;
  static constexpr size_t kMostLevels = 11;

  std::vector<Node> nodes_;  ///< Level by level, from the root.
  std::vector<uint32_t> firstChildren_;
  uint32_t firstLeaf_ = 0;
  CoarseBox bounds_;
};

/// Each step is one pass over the boxes.
class PackedTreeBuilder final : public Task {
 public:
  explicit PackedTreeBuilder(std::vector<CoarseBox> boxes) : boxes_(std::move(boxes)) {}

  bool advance() override;
  [[nodiscard]] double progress() const override { return static_cast<double>(step_) / kSteps; }

  /// Once it is done: which of the boxes is the tree's `item`.
  [[nodiscard]] uint32_t order(uint32_t item) const { return static_cast<uint32_t>(keys_[item]); }
  PackedTree take() { return std::move(tree_); }

 private:
  static constexpr int kDigits = 3, kDigitBits = 11, kSteps = kDigits + 2;

  void findKeys();
  void sortByDigit(int digit);
  void pack();

  std::vector<CoarseBox> boxes_;
  std::vector<uint64_t> keys_, spare_;  ///< The place on the curve, above the index of the box.
  int step_ = 0;
  PackedTree tree_;
};

}  // namespace bdg
