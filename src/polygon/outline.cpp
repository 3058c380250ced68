// Compiled for speed.
#include "polygon/outline.h"

namespace bdg {
namespace {

bool isInsideOneCell(const Rect& rect, const Point& cell) {
  const Point size = rect.high - rect.low;
  return size.x < cell.x && size.y < cell.y && floorDiv(rect.low.x - 1, cell.x) == floorDiv(rect.high.x, cell.x) &&
         floorDiv(rect.low.y - 1, cell.y) == floorDiv(rect.high.y, cell.y);
}

void addShortcut(std::vector<Edge>& shortcuts, const Edge& next) {
  if (!shortcuts.empty() && shortcuts.back().to == next.from) {
    shortcuts.back().to = next.to;
  } else {
    shortcuts.push_back(next);
  }
}

}  // namespace

Outline::Outline(Rings region) : bounds_(region.bounds) {
  if (needsTree(region)) {
    tree_ = std::make_unique<EdgeTree>();
    tree_->build(region).finish();
  }
  points_ = std::move(region.points);
}

bool Outline::covers(const Point& point) const {
  if (!bounds_.touches({point, point})) return false;
  if (circle_) {
    if (const std::optional<bool> rough = Circle::roughlyCovers(bounds_, point)) return *rough;
  }
  int winding = 0;
  bool isOnEdge = false;
  const auto enter = [&](const Rect& bounds, const Point& from, const Point& to) {
    if (bounds.high.x >= point.x) return bounds.touches({point, point});
    winding += fallOf(from, to, point);
    return false;
  };
  searchChains(enter, [&](const Point& from, const Point& to) {
    isOnEdge |= isAlong(from, to, point);
    winding += windingOf(from, to, point);
  });
  return winding > 0 || isOnEdge;
}

WindowEdges Outline::edgesNear(const Rect& window, std::optional<Point> cell) const {
  WindowEdges near;
  const auto keep = [&](const Point& from, const Point& to) { near.edges.push_back({from, to}); };
  const auto enter = [&](const Rect& bounds, const Point& from, const Point& to) {
    if (bounds.high.y < window.low.y || bounds.low.y > window.high.y || bounds.low.x > window.high.x) return false;
    if (bounds.high.x < window.low.x) {
      addShortcut(near.shortcuts, {{window.low.x - 1, from.y}, {window.low.x - 1, to.y}});
    } else if (cell && isInsideOneCell(bounds, *cell)) {
      keep(from, to);
    } else {
      return true;
    }
    return false;
  };
  searchChains(enter, keep);
  return near;
}

std::optional<Box> Outline::edgesIn(const Box& box) const {
  const Rect window = Rect::under(box);
  std::optional<Box> found;
  const auto add = [&](const Box& piece) { found = found ? *found | piece : piece; };
  const auto enter = [&](const Rect& bounds) {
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
  searchEdges(enter, clip);
  return found;
}

uint64_t Outline::fingerprint() const {
  if (circle_) return hashOf(std::array{bounds_.low, bounds_.high, circle_->vertex(1)});
  return tree_ ? tree_->hash() : hashOf(points_);
}

void Outline::write(ByteWriter& out) const {
  out.write(circle_ != nullptr);
  if (circle_) return out.write(*circle_);
  out.write(points_);
  out.write(bounds_);
  out.write(tree_ != nullptr);
  if (tree_) tree_->write(out);
}

Outline Outline::read(ByteReader& in) {
  if (in.read<bool>()) return Outline(in.read<Circle>());
  return {in.readVector<Point>(), in.read<Rect>(),
          in.read<bool>() ? std::make_unique<EdgeTree>(EdgeTree::read(in)) : nullptr};
}

}  // namespace bdg
