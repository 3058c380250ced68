#include "polygon/outline.h"

#include <utility>

#include "base/hash.h"
#include "base/sort.h"

namespace bdg {
namespace {

constexpr uint32_t kEdgesInLeaf = 8;

/// A box for the tree of rings, which overlaps that of any rectangle that this one touches.
Box touchable(const Rect& rect) { return {Int3(rect.low, 0), Int3(rect.high + Int{1}, 1)}; }

bool isInsideOneCell(const Rect& rect, const Point& cell) {
  const Point size = rect.high - rect.low;
  return size.x < cell.x && size.y < cell.y && floorDiv(rect.low.x - 1, cell.x) == floorDiv(rect.high.x, cell.x) &&
         floorDiv(rect.low.y - 1, cell.y) == floorDiv(rect.high.y, cell.y);
}

void addShortcut(std::vector<Edge>& shortcuts, const Edge& next) {
  if (!shortcuts.empty() && shortcuts.back().ring == next.ring && shortcuts.back().to == next.from) {
    shortcuts.back().to = next.to;
  } else {
    shortcuts.push_back(next);
  }
}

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

bool WindowEdges::contains(const Point& point) {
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

Outline::Outline(Rings rings) : rings_(std::move(rings)) {
  std::vector<Box> boxes;
  for (const Ring& ring : rings_.rings) {
    ringChains_.push_back(static_cast<uint32_t>(chains_.size()));
    boxes.push_back(touchable(addChain(ring.first, ring.last)));
  }
  chains_.shrink_to_fit();
  ringTree_ = BoxTree(boxes);
}

bool Outline::covers(const Point& point) const {
  if (!bounds().contains({point, point})) return false;
  WindowEdges near = edgesNear({point, point});
  const auto passesThrough = [&](const Edge& edge) { return sideOf(edge.from, edge.to, point) == 0; };
  return near.contains(point) || std::ranges::any_of(near.edges, passesThrough);
}

uint64_t Outline::fingerprint() const {
  uint64_t hash = 0;
  for (const Point& point : rings_.points) hash = scrambled(scrambled(hash + point.x) + point.y);
  for (const Ring& ring : rings_.rings) hash = scrambled(scrambled(hash + ring.last) + ring.part);
  return hash;
}

void Outline::write(ByteWriter& out) const {
  out.write(rings_.points);
  out.write(rings_.rings);
  out.write(rings_.bounds);
}

Outline Outline::read(ByteReader& in) {
  return Outline(Rings{in.readVector<Point>(), in.readVector<Ring>(), in.read<Rect>()});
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

void Outline::walk(uint32_t chain, uint32_t first, uint32_t last, auto&& enter, auto&& edge) const {
  const std::vector<Point>& points = rings_.points;
  if (!enter(chains_[chain].bounds, points[first], points[last])) return;
  if (last - first > kEdgesInLeaf) {
    const uint32_t middle = std::midpoint(first, last);
    walk(chain + 1, first, middle, enter, edge);
    walk(chains_[chain].secondHalf, middle, last, enter, edge);
    return;
  }
  for (uint32_t i = first; i < last; ++i) {
    if (enter(Rect::around(points[i], points[i + 1]), points[i], points[i + 1])) edge(points[i], points[i + 1]);
  }
}

/// Joins a ring's tree with itself.
class Outline::CrossingSearch {
 public:
  CrossingSearch(const Outline& outline, uint32_t ring) : outline_(outline) {
    const Ring& whole = outline.rings_.rings[ring];
    stepsLeft_ = 200'000 + 8 * Int{whole.last - whole.first};
    const Stretch root{outline.ringChains_[ring], whole.first, whole.last};
    join(root, root);
    if (stepsLeft_ < 0) found.clear();
  }

  std::vector<EdgePair> found;

 private:
  struct Stretch {
    uint32_t chain, first, last;

    [[nodiscard]] uint32_t edges() const { return last - first; }
  };

  [[nodiscard]] std::pair<Stretch, Stretch> halves(const Stretch& whole) const {
    const uint32_t middle = std::midpoint(whole.first, whole.last);
    return {{whole.chain + 1, whole.first, middle}, {outline_.chains_[whole.chain].secondHalf, middle, whole.last}};
  }

  /// They are the same, or `a` comes before `b`.
  void join(const Stretch& a, const Stretch& b) {
    if (!outline_.chains_[a.chain].bounds.passesInside(outline_.chains_[b.chain].bounds) || --stepsLeft_ < 0) return;
    if (std::max(a.edges(), b.edges()) <= kEdgesInLeaf) return joinEdges(a, b);
    const auto [front, back] = halves(a.edges() >= b.edges() ? a : b);
    if (a.chain == b.chain) {
      join(front, front);
      join(front, back);
      join(back, back);
    } else if (a.edges() >= b.edges()) {
      join(front, b);
      join(back, b);
    } else {
      join(a, front);
      join(a, back);
    }
  }

  void joinEdges(const Stretch& a, const Stretch& b) {
    const std::vector<Point>& points = outline_.rings_.points;
    const auto straddles = [&](uint32_t edge, uint32_t line) {
      const auto side = [&](const Point& point) { return sideOf(points[line], points[line + 1], point); };
      return side(points[edge]) * side(points[edge + 1]) < 0;
    };
    for (uint32_t i = a.first; i < a.last; ++i) {
      const Rect bounds = Rect::around(points[i], points[i + 1]);
      for (uint32_t j = std::max(b.first, i + 2); j < b.last; ++j) {
        if (!bounds.passesInside(Rect::around(points[j], points[j + 1]))) continue;
        if (!straddles(i, j) || !straddles(j, i)) continue;
        found.emplace_back(i, j);
        --stepsLeft_;
      }
    }
  }

  const Outline& outline_;
  Int stepsLeft_;
};

std::vector<EdgePair> Outline::crossingsOf(uint32_t ring) const { return CrossingSearch(*this, ring).found; }

WindowEdges Outline::edgesNear(const Rect& window, std::optional<Point> grain) const {
  std::vector<uint32_t> near;
  ringTree_.forEachOverlapping(touchable(window), [&](uint32_t ring) { near.push_back(ring); });
  sortBy(near);

  WindowEdges detail;
  for (const uint32_t index : near) {
    const Ring& ring = rings_.rings[index];
    const uint32_t number = detail.fill.addRing(ring);
    const auto keep = [&](const Point& from, const Point& to) { detail.edges.push_back({from, to, number}); };
    const auto enter = [&](const Rect& bounds, const Point& from, const Point& to) {
      if (bounds.high.y < window.low.y || bounds.low.y > window.high.y || bounds.low.x > window.high.x) return false;
      if (bounds.high.x < window.low.x) {
        addShortcut(detail.shortcuts, {{window.low.x - 1, from.y}, {window.low.x - 1, to.y}, number});
      } else if (grain && isInsideOneCell(bounds, *grain)) {
        keep(from, to);
      } else {
        return true;
      }
      return false;
    };
    walk(ringChains_[index], ring.first, ring.last, enter, keep);
  }
  return detail;
}

std::optional<Box> Outline::edgesIn(const Box& box) const {
  const Rect window = Rect::under(box);
  std::optional<Box> found;
  const auto add = [&](const Box& piece) { found = found ? *found | piece : piece; };
  const auto enter = [&](const Rect& bounds, const Point& /*from*/, const Point& /*to*/) {
    if (!bounds.passesInside(window)) return false;
    const Box reach = bounds.toTicks(box.low.z, box.high.z) & box;
    if (found && found->contains(reach)) return false;
    if (!window.grown(-1).contains(bounds)) return true;
    add(reach);
    return false;
  };
  const auto clip = [&](const Point& from, const Point& to) {
    const Bracket x = Slope(from, to).between(window.low.y, window.high.y, kUnitsPerTick);
    if (x.floor >= box.high.x || x.ceil <= box.low.x) return;
    const Bracket y = Slope({from.y, from.x}, {to.y, to.x}).between(window.low.x, window.high.x, kUnitsPerTick);
    add(Box{{x.floor, y.floor, box.low.z}, {x.ceil, y.ceil, box.high.z}} & box);
  };
  ringTree_.forEachOverlapping(touchable(window), [&](uint32_t ring) {
    walk(ringChains_[ring], rings_.rings[ring].first, rings_.rings[ring].last, enter, clip);
  });
  return found;
}

}  // namespace bdg
