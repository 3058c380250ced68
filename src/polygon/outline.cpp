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

std::optional<bool> Outline::plainlyCovers(const Point& point) const {
  return points_.withOffsets([&](const auto* offsets, Int step) -> std::optional<bool> {
    const glm::dvec2 spot(point - bounds_.low);
    const auto vertex = [&](size_t i) {
      return glm::dvec2(static_cast<double>(offsets[2 * i]), static_cast<double>(offsets[2 * i + 1])) *
                 static_cast<double>(step) -
             spot;
    };
    // No branch hangs on an edge. The margin holds that of `isAlong` for any of them, and the rounding of the products.
    const glm::dvec2 size(bounds_.high - bounds_.low);
    const double margin = 4 * (size.x + size.y) + 0x1p-50 * size.x * size.y;
    int crossings = 0;
    int doubts = 0;
    glm::dvec2 from = vertex(0);
    for (size_t i = 1; i < points_.size(); ++i) {
      const glm::dvec2 to = vertex(i);
      const double turn = cross(from, to);
      const int rise = static_cast<int>(to.y > 0) - static_cast<int>(from.y > 0);
      crossings += rise & -static_cast<int>((turn > 0) == (rise > 0));
      doubts |= static_cast<int>(std::abs(turn) <= margin);
      from = to;
    }
    return doubts == 0 ? std::optional(crossings > 0) : std::nullopt;
  });
}

bool Outline::covers(const Point& point) const {
  if (!bounds_.touches({point, point})) return false;
  if (!tree_) {
    const std::optional<bool> quick = circle_ ? Circle::roughlyCovers(bounds_, point) : plainlyCovers(point);
    if (quick) return *quick;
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

}  // namespace bdg
