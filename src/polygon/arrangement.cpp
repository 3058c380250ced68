#include "polygon/arrangement.h"

#include <set>

#include "polygon/crossing.h"

namespace bdg {
namespace {

/// A stretch of a ring that rises all the way, and the edge of it that the sweep is on.
struct Chain {
  RisingEdge edge;
  uint32_t at = 0, last = 0;  ///< The indexes of the edge's high end, and of the chain's.
  uint32_t part = 0, arc = 0;
  int8_t direction = 0;

  /// Of two that leave one point: the one to the west, or else the shorter.
  bool operator<(const Chain& other) const {
    const int side = sideOf(edge.low, edge.high, other.edge.high);
    return side != 0 ? side < 0 : precedes(edge.high, other.edge.high);
  }
};

struct Start {
  Point point{};
  uint32_t first = 0, last = 0, part = 0;

  bool operator<(const Start& other) const { return precedes(point, other.point); }
};

class LineSweep {
 public:
  LineSweep(const Rings& rings, Arrangement& result) : rings_(rings), result_(result) { result.faces.push(0); }

  Steps run(size_t mostArcs) {
    co_yield findStarts();
    while (!starts_.empty() || !vertices_.empty()) {
      if (result_.arcs.size() > mostArcs) co_return;
      const bool isStart =
          vertices_.empty() || (!starts_.empty() && !precedes(vertices_.top().point, starts_.top().point));
      const Point point = isStart ? starts_.top().point : vertices_.top().point;
      if (!swaps_.empty() && swaps_.top().crossing < Crossing::at(point)) {
        co_yield passCrossing(swaps_.pop());
        continue;
      }
      const Bundle* known = nullptr;
      while (!vertices_.empty() && vertices_.top().point == point) {
        known = vertices_.pop().bundle;
        co_yield 20;
      }
      const auto slot = firstThrough(point, known);
      if (isStart || !passAlone(slot, point)) co_yield passNode(slot, point);
    }
    result_.isComplete = true;
  }

 private:
  struct Bundle;

  /// Bundles change places by changing slots. Only a point is ever compared with them.
  struct Slot {
    mutable Bundle* bundle;
  };
  struct WestToEast {
    using is_transparent = void;
    bool operator()(const Slot& slot, const Point& point) const { return slot.bundle->sideOf(point) < 0; }
    bool operator()(const Slot& /*a*/, const Slot& /*b*/) const { return false; }
  };
  using Line = std::multiset<Slot, WestToEast>;

  /// Chains that lie on one another, nearly always just one. The first has the edge that ends first.
  struct Bundle {
    std::vector<Chain> chains;
    Line::iterator slot;
    uint32_t east = 0;  ///< A face.

    [[nodiscard]] const RisingEdge& edge() const { return chains.front().edge; }
    /// For a point that the sweep is at.
    [[nodiscard]] int sideOf(const Point& point) const {
      if (point.x > std::max(edge().low.x, edge().high.x)) return -1;
      if (point.x < std::min(edge().low.x, edge().high.x)) return 1;
      return point == edge().high ? 0 : bdg::sideOf(edge().low, edge().high, point);
    }
  };

  /// The end of a bundle's edge. The bundle only spares a search, and may have been used anew since.
  struct Vertex {
    Point point{};
    const Bundle* bundle = nullptr;

    bool operator<(const Vertex& other) const { return precedes(point, other.point); }
  };

  struct Swap {
    Crossing crossing;
    Bundle *west, *east;

    bool operator<(const Swap& other) const { return crossing < other.crossing; }
  };

  Steps findStarts() {
    const std::vector<Point>& points = rings_.points;
    for (const Ring& ring : rings_.rings) {
      for (uint32_t first = ring.first, i = first + 1; i <= ring.last; ++i) {
        const bool rises = precedes(points[i - 1], points[i]);
        co_yield 3;
        if (i < ring.last && precedes(points[i], points[i + 1]) == rises) continue;
        starts_.push(rises ? Start{points[first], first, i, ring.part} : Start{points[i], i, first, ring.part});
        first = i;
      }
    }
  }

  void toNextEdge(Chain& chain) {
    chain.at += chain.direction;
    chain.edge = {chain.edge.high, rings_.points[chain.at]};
  }

  /// The first bundle that is not to the west of a point.
  Line::iterator firstThrough(const Point& point, const Bundle* known) {
    const bool isFirst = known != nullptr && !known->chains.empty() && known->edge().high == point &&
                         (known->slot == line_.begin() || std::prev(known->slot)->bundle->sideOf(point) != 0);
    return isFirst ? known->slot : line_.lower_bound(point);
  }

  uint32_t faceBefore(Line::iterator slot) { return slot == line_.begin() ? 0 : std::prev(slot)->bundle->east; }
  uint32_t newFace() { return result_.faces.push(result_.faces.size()); }

  void openArcs(Bundle& bundle, uint32_t node, uint32_t west) {
    for (Chain& chain : bundle.chains) {
      const bool isTwin = &chain != bundle.chains.data();
      chain.arc = result_.arcs.push({node, 0, chain.at, 0, west, bundle.east, chain.part, chain.direction, isTwin});
    }
  }

  void closeArc(const Chain& chain, uint32_t node) {
    result_.arcs[chain.arc].to = node;
    result_.arcs[chain.arc].end = chain.at;
  }

  /// Looks ahead for a crossing of the bundle in a slot with the one before it.
  void watch(Line::iterator slot) {
    if (slot == line_.begin() || slot == line_.end()) return;
    Bundle* west = std::prev(slot)->bundle;
    Bundle* east = slot->bundle;
    if (willCross(west->edge(), east->edge())) swaps_.push({crossingOf(west->edge(), east->edge()), west, east});
  }

  /// Returns the cost. The bundles may have parted since the swap was foreseen, or even have been used anew.
  double passCrossing(const Swap& foreseen) {
    Bundle& west = *foreseen.west;
    Bundle& east = *foreseen.east;
    const bool isDue = !west.chains.empty() && !east.chains.empty() && std::next(west.slot) == east.slot &&
                       willCross(west.edge(), east.edge()) && crossingOf(west.edge(), east.edge()) == foreseen.crossing;
    if (!isDue) return 50;
    const uint32_t node = result_.nodes.push(foreseen.crossing.rounded());
    std::swap(west.slot->bundle, east.slot->bundle);
    std::swap(west.slot, east.slot);
    west.east = std::exchange(east.east, newFace());
    for (Bundle* bundle : {&east, &west}) {
      for (const Chain& chain : bundle->chains) closeArc(chain, node);
      openArcs(*bundle, node, faceBefore(bundle->slot));
    }
    watch(east.slot);
    watch(std::next(west.slot));
    return 150 + 5 * static_cast<double>(west.chains.size() + east.chains.size());
  }

  void addJunction(const Chain& chain, const Point& vertex) {
    const uint32_t edge = chain.direction > 0 ? chain.at - 1 : chain.at;
    result_.junctions.push({edge, glm::length(glm::dvec2(vertex - rings_.points[edge])), vertex});
  }

  /// Looks at the two bundles on either side of those from `first` up to `end`, which pass through a vertex.
  void findNearMisses(Line::iterator first, Line::iterator end, const Point& vertex) {
    for (const auto slot : {first == line_.begin() ? line_.end() : std::prev(first), end}) {
      if (slot == line_.end() || !isAlong(slot->bundle->edge().low, slot->bundle->edge().high, vertex)) continue;
      for (const Chain& chain : slot->bundle->chains) addJunction(chain, vertex);
      result_.hasNearMiss = true;
    }
  }

  /// Most vertices only take one chain on to its next edge.
  bool passAlone(Line::iterator slot, const Point& vertex) {
    const auto next = std::next(slot);
    Chain& chain = slot->bundle->chains.front();
    if (slot->bundle->chains.size() > 1 || chain.at == chain.last) return false;
    if (next != line_.end() && next->bundle->sideOf(vertex) == 0) return false;
    findNearMisses(slot, next, vertex);
    toNextEdge(chain);
    vertices_.push({chain.edge.high, slot->bundle});
    watch(slot);
    watch(next);
    return true;
  }

  /// Takes out all that pass through a vertex, and puts in those that leave it, in their new order.
  Steps passNode(Line::iterator slot, Point vertex) {
    const uint32_t node = result_.nodes.push(vertex);
    const uint32_t westFace = faceBefore(slot);
    uint32_t eastFace = westFace;
    for (; slot != line_.end() && slot->bundle->sideOf(vertex) == 0; slot = line_.erase(slot)) {
      for (Chain& chain : slot->bundle->chains) {
        closeArc(chain, node);
        if (chain.edge.high != vertex) addJunction(chain, vertex);
        if (chain.edge.high == vertex && chain.at != chain.last) toNextEdge(chain);
        if (chain.edge.high != vertex) leaving_.push(chain);
        co_yield 30;
      }
      eastFace = slot->bundle->east;
      slot->bundle->chains.clear();
      spareBundles_.push(slot->bundle);
    }
    while (!starts_.empty() && starts_.top().point == vertex) {
      const Start start = starts_.pop();
      Chain chain{{vertex, vertex}, start.first, start.last, start.part, 0, start.first < start.last ? kUp : kDown};
      toNextEdge(chain);
      leaving_.push(chain);
      co_yield 100;
    }
    findNearMisses(slot, slot, vertex);

    if (leaving_.empty()) {
      const uint32_t a = result_.wholeFace(westFace);
      const uint32_t b = result_.wholeFace(eastFace);
      result_.faces[std::max(a, b)] = std::min(a, b);
    }
    for (uint32_t face = westFace; !leaving_.empty();) {
      Bundle& bundle = spareBundles_.empty() ? bundles_[bundles_.push({})] : *spareBundles_.pop();
      do {
        bundle.chains.push_back(leaving_.pop());
        co_yield 30;
      } while (!leaving_.empty() && sideOf(bundle.edge().low, bundle.edge().high, leaving_.top().edge.high) == 0);
      vertices_.push({bundle.edge().high, &bundle});
      bundle.slot = line_.insert(slot, {&bundle});
      bundle.east = leaving_.empty() ? eastFace : newFace();
      openArcs(bundle, node, std::exchange(face, bundle.east));
      watch(bundle.slot);
    }
    watch(slot);
  }

  static constexpr int8_t kUp = 1, kDown = -1;

  const Rings& rings_;
  Arrangement& result_;
  Heap<Start> starts_;
  Heap<Vertex> vertices_;
  Heap<Swap> swaps_;
  Heap<Chain> leaving_;
  Line line_;
  BlockList<Bundle> bundles_;
  BlockList<Bundle*> spareBundles_;
};

}  // namespace

Steps arrange(const Rings& rings, size_t mostArcs, Arrangement& result) {
  LineSweep sweep(rings, result);
  co_yield sweep.run(mostArcs);
}

}  // namespace bdg
