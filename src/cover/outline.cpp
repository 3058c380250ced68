#include "cover/outline.h"

#include <utility>

namespace bdg {
namespace {

constexpr uint32_t kEdgesInLeaf = 8;

/// A box for the tree of rings, which overlaps that of any rectangle that this one touches.
Box touchable(const Rect& rect) { return {Int3(rect.low, 0), Int3(rect.high + Int{1}, 1)}; }

}  // namespace

uint32_t Fill::addRing(const Ring& ring) {
  if (parts_.empty() || parts_.back().id != ring.part) parts_.push_back({.id = ring.part});
  rings_.push_back({.part = static_cast<uint32_t>(parts_.size() - 1), .isHole = ring.isHole});
  return static_cast<uint32_t>(rings_.size() - 1);
}

void Fill::cross(uint32_t ring, int direction) {
  Winding& winding = rings_[ring];
  Part& part = parts_[winding.part];
  const int wound = static_cast<int>(winding.turns != 0);
  winding.turns += direction;
  partsInside_ -= static_cast<int>(part.inside());
  (winding.isHole ? part.holes : part.outers) += static_cast<int>(winding.turns != 0) - wound;
  partsInside_ += static_cast<int>(part.inside());
}

bool Detail::contains(const Point& point) {
  const auto crossAll = [&](int sign) {
    for (const std::vector<Edge>* list : {&edges, &shortcuts}) {
      for (const Edge& edge : *list) {
        const int direction = static_cast<int>(edge.from.y <= point.y) - static_cast<int>(edge.to.y <= point.y);
        if (direction != 0 && sideOf(edge.from, edge.to, point) != direction) fill.cross(edge.ring, sign * direction);
      }
    }
  };
  crossAll(1);
  const bool inside = fill.inside();
  crossAll(-1);
  return inside;
}

class Outline::Collector {
 public:
  Collector(const Outline& outline, const Rect& window) : outline_(outline), window_(window) {}

  void addRing(uint32_t index) {
    const Ring& ring = outline_.rings_.rings[index];
    ring_ = detail_.fill.addRing(ring);
    addChain(outline_.ringChains_[index], ring.first, ring.last);
  }

  Detail take() { return std::move(detail_); }

 private:
  void addChain(uint32_t index, uint32_t first, uint32_t last) {
    const std::vector<Point>& points = outline_.rings_.points;
    const Chain& chain = outline_.chains_[index];
    if (disposeOf(chain.bounds, points[first], points[last])) return;
    if (last - first > kEdgesInLeaf) {
      const uint32_t middle = std::midpoint(first, last);
      addChain(index + 1, first, middle);
      addChain(chain.secondHalf, middle, last);
      return;
    }
    for (uint32_t i = first; i < last; ++i) {
      const Point& from = points[i];
      const Point& to = points[i + 1];
      if (!disposeOf(Rect::around(from, to), from, to)) detail_.edges.push_back({from, to, ring_});
    }
  }

  /// Drops a chain, or puts a shortcut in its place. False if it is too near for either.
  bool disposeOf(const Rect& bounds, const Point& from, const Point& to) {
    if (bounds.high.y < window_.low.y || bounds.low.y > window_.high.y || bounds.low.x > window_.high.x) return true;
    if (bounds.high.x >= window_.low.x) return false;
    std::vector<Edge>& shortcuts = detail_.shortcuts;
    if (!shortcuts.empty() && shortcuts.back().ring == ring_ && shortcuts.back().to.y == from.y) {
      shortcuts.back().to.y = to.y;
    } else {
      shortcuts.push_back({{window_.low.x - 1, from.y}, {window_.low.x - 1, to.y}, ring_});
    }
    return true;
  }

  const Outline& outline_;
  Rect window_;
  Detail detail_;
  uint32_t ring_ = 0;
};

Outline::Outline(Rings rings) : rings_(std::move(rings)) {
  std::vector<Box> boxes;
  for (const Ring& ring : rings_.rings) {
    ringChains_.push_back(static_cast<uint32_t>(chains_.size()));
    boxes.push_back(touchable(addChain(ring.first, ring.last)));
  }
  chains_.shrink_to_fit();
  ringTree_ = BoxTree(boxes);
}

Rect Outline::addChain(uint32_t first, uint32_t last) {
  const size_t index = chains_.size();
  chains_.emplace_back();
  Rect bounds{rings_.points[last], rings_.points[last]};
  if (last - first > kEdgesInLeaf) {
    const uint32_t middle = std::midpoint(first, last);
    bounds = addChain(first, middle);
    chains_[index].secondHalf = static_cast<uint32_t>(chains_.size());
    bounds = bounds | addChain(middle, last);
  } else {
    for (uint32_t i = first; i < last; ++i) bounds = bounds | Rect{rings_.points[i], rings_.points[i]};
  }
  chains_[index].bounds = bounds;
  return bounds;
}

Detail Outline::detailIn(const Rect& window) const {
  std::vector<uint32_t> near;
  ringTree_.forEachOverlapping(touchable(window), [&](uint32_t ring) { near.push_back(ring); });
  std::ranges::sort(near);
  Collector collector(*this, window);
  for (const uint32_t ring : near) collector.addRing(ring);
  return collector.take();
}

}  // namespace bdg
