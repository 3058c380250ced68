#include "flight/faces.h"

#include "base/sort.h"

namespace bdg {
namespace {

constexpr double kNarrowest = 0.02;
constexpr Point kTurn(kFullTurn* kUnitsPerTick, 0);

/// An outline near the sweep, and what brings the sweep to its turn of the Earth.
struct Placed {
  uint32_t index;
  const Outline* outline;
  Point shift;
};

std::vector<uint32_t> holdersOf(std::span<const Placed> outlines, const Point& point) {
  std::vector<uint32_t> holders;
  for (const auto& [index, outline, shift] : outlines) {
    const Point moved = point + shift;
    if (outline->bounds().contains({moved, moved}) && outline->covers(moved)) holders.push_back(index);
  }
  return holders;
}

/// The shares of a line at which the outlines cross it, and its two ends, in order.
std::vector<double> crossingsOf(std::span<const Placed> outlines, const Point& from, const Point& to) {
  std::vector<double> shares{0, 1};
  const glm::dvec2 way(to - from);
  for (const auto& [index, outline, shift] : outlines) {
    const Rect window = Rect::around(from + shift, to + shift).grown(1);
    if (!outline->bounds().passesInside(window)) continue;
    for (const Edge& edge : outline->edgesNear(window).edges) {
      const glm::dvec2 start(edge.from - shift - from);
      const glm::dvec2 along(edge.to - edge.from);
      const double turn = cross(way, along);
      if (turn == 0 || !kThroughout.grown(1e-9).holds(cross(start, way) / turn)) continue;
      shares.push_back(std::clamp(cross(start, along) / turn, 0.0, 1.0));
    }
  }
  sortBy(shares);
  return shares;
}

/// Looks just beside an edge, on both sides, and notes when the aircraft is over each stretch of it that has one face.
/// Returns the number of stretches.
size_t addFacesBeside(std::span<const Placed> outlines, Edge edge, const Sweep& sweep, Faces& faces) {
  const double unit = nominalMetres(1) / kUnitsPerTick;
  const glm::dvec2 metres(unit * std::max(unitCircle(unitsToDegrees(edge.from.y)).x, 1e-6), unit);
  const Rect window = Rect::under(sweep.reach());
  const auto along = [](const Edge& line, double share) {
    return line.from + Point(glm::dvec2(line.to - line.from) * share);
  };

  // A long edge is cut to the part near the aircraft, with some to spare.
  Interval near = kThroughout;
  for (const int axis : {0, 1}) {
    const Interval sides{static_cast<double>(window.low[axis]), static_cast<double>(window.high[axis])};
    near = near & whileWithin(static_cast<double>(edge.from[axis]), static_cast<double>(edge.to[axis]),
                              sides.grown(4 * kNarrowest / metres[axis]));
  }
  if (near.empty()) return 0;
  edge = {along(edge, near.low), along(edge, near.high)};
  const glm::dvec2 way = glm::dvec2(edge.to - edge.from) * metres;
  const double length = glm::length(way);
  if (length == 0) return 0;

  size_t stretches = 0;
  for (const double side : {-kNarrowest, kNarrowest}) {
    const Point offset(glm::dvec2(-way.y, way.x) * (side / length) / metres);
    const std::vector<double> cuts = crossingsOf(outlines, edge.from + offset, edge.to + offset);
    for (size_t i = 1; i < cuts.size(); ++i, ++stretches) {
      // So short a stretch crosses a sliver between two other outlines, unless the whole edge is that short.
      if ((cuts[i] - cuts[i - 1]) * length < kNarrowest && length > 4 * kNarrowest) continue;
      Intervals over;
      sweep.addOver(along(edge, cuts[i - 1]), along(edge, cuts[i]), window, over);
      if (!over.empty()) faces[holdersOf(outlines, along(edge, (cuts[i - 1] + cuts[i]) / 2) + offset)].add(over);
    }
  }
  return stretches;
}

/// Gives the crossing of a sliver to the faces at its two ends. Returns whether there are any.
bool bridge(const Interval& crossing, Faces& faces) {
  bool isBridged = false;
  for (auto& [holders, shares] : faces) {
    if ((shares & Intervals(crossing)).empty()) continue;
    shares.add(crossing);
    isBridged = true;
  }
  return isBridged;
}

}  // namespace

Steps findFaces(std::span<const Outline* const> outlines, const Sweep& sweep, Faces& faces) {
  std::vector<Placed> placed;
  const Box reach = flattened({sweep.reach().low - Int{8}, sweep.reach().high + Int{8}});
  for (uint32_t index = 0; const Outline* outline : outlines) {
    forEachTurn(reach, outline->bounds().toTicks(0, 1), [&](const Box& moved) {
      placed.push_back({index, outline, kTurn * ((moved.low.x - reach.low.x) / kFullTurn)});
    });
    ++index;
  }

  // A face that the aircraft is over has an edge under it, unless no edge is.
  const Rect window = Rect::under(sweep.reach());
  for (const Placed& each : placed) {
    const std::vector<Edge> edges = each.outline->edgesNear({window.low + each.shift, window.high + each.shift}).edges;
    for (const Edge& own : edges) {
      const Edge edge{own.from - each.shift, own.to - each.shift};
      Intervals over;
      sweep.addOver(edge.from, edge.to, window, over);
      const size_t stretches = over.empty() ? 0 : addFacesBeside(placed, edge, sweep, faces);
      co_yield 50 + static_cast<double>(stretches * (100 + 5 * placed.size()));
    }
  }
  Intervals nearEdges;
  for (const auto& [holders, shares] : faces) nearEdges.add(shares);
  const double length = sweep.segment().to.distance - sweep.segment().from.distance;
  for (const Interval& gap : gapsIn(nearEdges, kThroughout)) {
    if ((gap.high - gap.low) * length < kNarrowest && bridge(gap, faces)) continue;
    const Position middle = sweep.segment().at((gap.low + gap.high) / 2).position;
    const Point point(toUnits(middle.lon), toUnits(middle.lat));
    const Int turns = std::llround(static_cast<double>(window.centre().x - point.x) / static_cast<double>(kTurn.x));
    faces[holdersOf(placed, point + kTurn * turns)].add(gap);
    co_yield 100;
  }
}

}  // namespace bdg
