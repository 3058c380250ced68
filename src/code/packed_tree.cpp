// Compiled for speed.
#include "code/packed_tree.h"

#include <numeric>
#include <utility>

#include "base/prefetch.h"
#include "base/sort.h"

namespace bdg {
namespace {

/// Fewer boxes than this are sorted by comparing them, and packed at once.
constexpr size_t kFewBoxes = 256;

/// For each of the curve's four orientations and each square of a 16 × 16 block: the square's place on the curve, above
/// the orientation within it. Bit 0 of an orientation swaps the axes, and bit 1 turns both round.
constexpr auto kHilbertSteps = [] {
  std::array<uint16_t, 4 * 16 * 16> steps{};
  for (uint32_t i = 0; i < steps.size(); ++i) {
    uint32_t orientation = i >> 8;
    uint32_t place = 0;
    for (int bit = 3; bit >= 0; --bit) {
      uint32_t x = (i >> (4 + bit) ^ orientation >> 1) & 1;
      uint32_t y = (i >> bit ^ orientation >> 1) & 1;
      if ((orientation & 1) != 0) std::swap(x, y);
      place = place << 2 | (3 * x ^ y);
      if (y == 0) orientation ^= x == 0 ? 1 : 3;
    }
    steps[i] = place << 2 | orientation;
  }
  return steps;
}();

/// Both are below 2¹⁶.
uint32_t hilbertPlace(uint32_t x, uint32_t y) {
  uint32_t place = 0;
  for (uint32_t shift = 16, step = 0; shift > 0;) {
    shift -= 4;
    step = kHilbertSteps[(step & 3) << 8 | (x >> shift & 15) << 4 | (y >> shift & 15)];
    place = place << 8 | step >> 2;
  }
  return place;
}

glm::i64vec2 centreOf(const CoarseBox& box) { return (glm::i64vec2(box.low) + glm::i64vec2(box.high)) >> Int{1}; }

}  // namespace

PackedTree::Node::Node() {
  for (uint32_t lane = 0; lane < kFanOut; ++lane) setChild(lane, {});
}

CoarseBox PackedTree::Node::child(uint32_t lane) const {
  CoarseBox box;
  for (int axis = 0; axis < 3; ++axis) {
    box.low[axis] = low_[axis][lane / 4][lane % 4];
    box.high[axis] = high_[axis][lane / 4][lane % 4];
  }
  return box;
}

void PackedTree::Node::setChild(uint32_t lane, const CoarseBox& box) {
  for (int axis = 0; axis < 3; ++axis) {
    low_[axis][lane / 4][lane % 4] = box.low[axis];
    high_[axis][lane / 4][lane % 4] = box.high[axis];
  }
}

CoarseBox PackedTree::Node::bounds() const {
  CoarseBox all;
  for (uint32_t lane = 0; lane < kFanOut; ++lane) all = all | child(lane);
  return all;
}

std::optional<std::span<const PackedTree::Hit>> PackedTree::searchAll(std::span<const CoarseBox> boxes, size_t most,
                                                                      std::vector<Hit>& hits,
                                                                      std::vector<Hit>& spare) const {
  constexpr size_t kFewNodes = 64;  // They stay in the cache.
  hits.resize(most + kFanOut);
  spare.resize(hits.size());
  size_t count = nodes_.empty() ? 0 : boxes.size();
  if (count > most) return std::nullopt;
  for (uint32_t box = 0; box < count; ++box) hits[box] = {box, 0};
  for (bool isLeaf = false; !isLeaf && count > 0; hits.swap(spare)) {
    isLeaf = hits[0].index >= firstLeaf_;
    const std::span level(hits.data(), std::exchange(count, 0));
    if (nodes_.size() > kFewNodes)
      for (const Hit& hit : level) prefetch(&nodes_[hit.index], sizeof(Node));
    for (const auto [box, index] : level) {
      const uint32_t first = isLeaf ? (index - firstLeaf_) * kFanOut : firstChildren_[index];
      uint32_t lanes = nodes_[index].overlapping<2>(boxes[box]);
      // Nearly always there are at most two, and those cost no branch.
      do {
        for (int i = 0; i < 2; ++i, lanes &= lanes - 1) {
          spare[count] = {box, first + std::countr_zero(lanes)};
          count += lanes != 0 ? 1 : 0;
        }
      } while (lanes != 0);
      if (count >= most) return std::nullopt;
    }
  }
  return std::span(hits).first(count);
}

bool PackedTreeBuilder::advance() {
  if (step_ == 0) {
    findKeys();
    if (keys_.size() < kFewBoxes) {
      sortBy(keys_);
      step_ = kDigits;
    }
  } else if (step_ <= kDigits) {
    sortByDigit(step_ - 1);
  } else {
    pack();
  }
  return ++step_ == kSteps;
}

void PackedTreeBuilder::findKeys() {
  for (const CoarseBox& box : boxes_) tree_.bounds_ = tree_.bounds_ | box;
  const glm::i64vec2 origin(tree_.bounds_.low);
  const glm::i64vec2 size = glm::max(glm::i64vec2(tree_.bounds_.high) - origin, Int{0});
  const Int shift = std::max<Int>(std::bit_width(static_cast<uint64_t>(std::max(size.x, size.y))), 16) - 16;
  keys_.resize(boxes_.size());
  for (uint32_t i = 0; i < keys_.size(); ++i) {
    const glm::u32vec2 place((centreOf(boxes_[i]) - origin) >> shift);
    keys_[i] = uint64_t{hilbertPlace(place.x, place.y)} << 32 | i;
  }
}

void PackedTreeBuilder::sortByDigit(int digit) {
  const auto digitOf = [&](uint64_t key) { return key >> (32 + digit * kDigitBits) & ((1 << kDigitBits) - 1); };
  std::array<uint32_t, 1 << kDigitBits> starts{};
  for (const uint64_t key : keys_) ++starts[digitOf(key)];
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
  spare_.resize(keys_.size());
  for (const uint64_t key : keys_) spare_[starts[digitOf(key)]++] = key;
  keys_.swap(spare_);
}

void PackedTreeBuilder::pack() {
  constexpr uint32_t kFanOut = PackedTree::kFanOut;
  std::vector<uint32_t> widths;  // From the leaves up.
  for (uint32_t width = boxes_.size(); width > (widths.empty() ? 0 : 1);) {
    width = (width + kFanOut - 1) / kFanOut;
    widths.push_back(width);
  }
  if (widths.empty()) return;

  std::vector<PackedTree::Node>& nodes = tree_.nodes_;
  nodes.resize(std::reduce(widths.begin(), widths.end()));
  uint32_t first = tree_.firstLeaf_ = nodes.size() - widths.front();
  for (uint32_t item = 0; item < boxes_.size(); ++item) {
    nodes[first + item / kFanOut].setChild(item % kFanOut, boxes_[order(item)]);
  }
  tree_.firstChildren_.resize(first);
  for (size_t level = 1; level < widths.size(); first -= widths[level++]) {
    for (uint32_t i = 0; i < widths[level - 1]; ++i) {
      const uint32_t parent = first - widths[level] + i / kFanOut;
      nodes[parent].setChild(i % kFanOut, nodes[first + i].bounds());
      if (i % kFanOut == 0) tree_.firstChildren_[parent] = first + i;
    }
  }
}

}  // namespace bdg
