#include "flight/faces.h"

#include "base/sort.h"

namespace bdg {
namespace {

constexpr Point kTurn(kFullTurn* kUnitsPerTick, 0);
/// The units in the seventh decimal of a degree: about a centimetre.
constexpr Int kDecimal = kDegree * kUnitsPerTick / 10'000'000;

bool hasSevenDecimals(const Edge& edge) { return edge.from % kDecimal == Point(0) && edge.to % kDecimal == Point(0); }

Point along(const Edge& edge, double share) { return edge.from + Point(glm::dvec2(edge.to - edge.from) * share); }

class FaceFinder {
 public:
  FaceFinder(const Sweep& sweep, Borders borders, Faces& faces)
      : sweep_(sweep),
        window_(Rect::under(sweep.reach())),
        borders_(borders),
        hair_(borders == Borders::Exact ? 2e-6 : 2.5e-4),
        faces_(faces) {}

  Steps run(std::span<const Outline* const> outlines) {
    const Box reach = flattened({sweep_.reach().low - Int{8}, sweep_.reach().high + Int{8}});
    for (uint32_t index = 0; const Outline* outline : outlines) {
      forEachTurn(reach, outline->bounds().toTicks(0, 1), [&](const Box& moved) {
        const Point shift = kTurn * ((moved.low.x - reach.low.x) / kFullTurn);
        std::vector<Edge> edges = outline->edgesNear(Rect::under(moved)).edges;
        const bool isRounded = borders_ == Borders::Rounded && std::ranges::all_of(edges, hasSevenDecimals);
        placed_.push_back({index, outline, shift, std::move(edges), isRounded});
      });
      ++index;
      co_yield 50;
    }

    // A face that the aircraft is over has an edge under it, unless no edge is.
    for (const Placed& each : placed_) {
      for (const Edge& own : each.edges) {
        const Edge edge{own.from - each.shift, own.to - each.shift};
        Intervals over;
        sweep_.addOver(edge.from, edge.to, window_, over);
        const size_t stretches = over.empty() ? 0 : addFacesBeside(edge, each.isRounded);
        co_yield 50 + static_cast<double>(stretches * (100 + 5 * placed_.size()));
      }
    }
    Intervals nearEdges;
    for (const auto& [holders, shares] : faces_) nearEdges.add(shares);
    for (const Interval& gap : gapsIn(nearEdges, kThroughout)) {
      if (bridge(gap)) continue;
      const Position middle = sweep_.segment().at((gap.low + gap.high) / 2).position;
      const Point point(toUnits(middle.lon), toUnits(middle.lat));
      const Int turns = std::llround(static_cast<double>(window_.centre().x - point.x) / static_cast<double>(kTurn.x));
      faces_[holdersOf(point + kTurn * turns, {})].add(gap);
      co_yield 100;
    }
  }

 private:
  /// An outline near the sweep.
  struct Placed {
    uint32_t index;
    const Outline* outline;
    Point shift;  ///< Brings the sweep to its turn of the Earth.
    std::vector<Edge> edges;
    bool isRounded;
  };

  /// How far beside an edge to look for an outline, by whether it is rounded.
  using Offsets = std::array<Point, 2>;

  [[nodiscard]] std::vector<uint32_t> holdersOf(const Point& point, const Offsets& offsets) const {
    std::vector<uint32_t> holders;
    for (const Placed& each : placed_) {
      const Point moved = point + each.shift + offsets[each.isRounded ? 1 : 0];
      if (each.outline->covers(moved)) holders.push_back(each.index);
    }
    return holders;
  }

  /// The shares of a line at which the outlines cross it, and its two ends, in order.
  [[nodiscard]] std::vector<double> crossingsOf(const Edge& line, const Offsets& offsets) const {
    std::vector<double> shares{0, 1};
    const glm::dvec2 way(line.to - line.from);
    for (const Placed& each : placed_) {
      const Point from = line.from + each.shift + offsets[each.isRounded ? 1 : 0];
      const Rect window = Rect::around(from, from + line.to - line.from).grown(1);
      if (!each.outline->bounds().passesInside(window)) continue;
      for (const Edge& edge : each.outline->edgesNear(window).edges) {
        const glm::dvec2 start(edge.from - from);
        const glm::dvec2 run(edge.to - edge.from);
        const double turn = cross(way, run);
        if (turn == 0 || !kThroughout.grown(1e-9).holds(cross(start, way) / turn)) continue;
        shares.push_back(std::clamp(cross(start, run) / turn, 0.0, 1.0));
      }
    }
    sortBy(shares);
    return shares;
  }

  /// Looks just beside an edge, on both sides, and notes when the aircraft is over each stretch of it that has one
  /// face. Returns the number of stretches.
  size_t addFacesBeside(const Edge& whole, bool isRounded) {
    // A long edge is cut to the part near the aircraft, with some to spare.
    Interval near = kThroughout;
    for (const int axis : {0, 1}) {
      const Interval sides{static_cast<double>(window_.low[axis]), static_cast<double>(window_.high[axis])};
      near = near & whileWithin(static_cast<double>(whole.from[axis]), static_cast<double>(whole.to[axis]),
                                sides.grown(8 * kDecimal));
    }
    if (near.empty()) return 0;
    const Edge edge{along(whole, near.low), along(whole, near.high)};
    const double unit = nominalMetres(1) / kUnitsPerTick;
    const glm::dvec2 metres(unit * std::max(unitCircle(unitsToDegrees(edge.from.y)).x, 1e-6), unit);
    const glm::dvec2 way = glm::dvec2(edge.to - edge.from) * metres;
    const double length = glm::length(way);
    if (length == 0) return 0;

    // Rounding moves an edge's ends and a vertex on it by half a decimal each, but alike on a meridian or a parallel.
    const glm::dvec2 left = glm::dvec2(-way.y, way.x) / length;
    const bool mayBeOff = isRounded && whole.from.x != whole.to.x && whole.from.y != whole.to.y;
    const double width = mayBeOff ? std::max(kDecimal * glm::dot(glm::abs(left), metres), hair_) : hair_;
    widest_ = std::max(widest_, width);

    size_t stretches = 0;
    for (const double side : {-1, 1}) {
      const Offsets offsets{Point(left * (side * hair_) / metres), Point(left * (side * width) / metres)};
      const std::vector<double> cuts = crossingsOf(edge, offsets);
      for (size_t i = 1; i < cuts.size(); ++i, ++stretches) {
        // So short a stretch crosses a sliver between two other outlines, unless the whole edge is that short.
        if ((cuts[i] - cuts[i - 1]) * length < width && length > 4 * width) continue;
        Intervals over;
        sweep_.addOver(along(edge, cuts[i - 1]), along(edge, cuts[i]), window_, over);
        if (!over.empty()) faces_[holdersOf(along(edge, (cuts[i - 1] + cuts[i]) / 2), offsets)].add(over);
      }
    }
    return stretches;
  }

  /// Gives a short way between edges, across a sliver, to the faces at its ends. Returns whether it has.
  bool bridge(const Interval& crossing) {
    constexpr double kMostSlant = 16;
    const double metres =
        (crossing.high - crossing.low) * (sweep_.segment().to.distance - sweep_.segment().from.distance);
    if (metres >= widest_ * (crossing.low > 0 && crossing.high < 1 ? kMostSlant : 1)) return false;
    bool isBridged = false;
    for (auto& [holders, shares] : faces_) {
      if ((shares & Intervals(crossing)).empty()) continue;
      shares.add(crossing);
      isBridged = true;
    }
    return isBridged;
  }

  const Sweep& sweep_;
  Rect window_;
  Borders borders_;
  double hair_, widest_ = 0;  ///< Metres: the slivers that are always closed, and the widest that may have been.
  Faces& faces_;
  std::vector<Placed> placed_;
};

}  // namespace

Steps findFaces(std::span<const Outline* const> outlines, const Sweep& sweep, Borders borders, Faces& faces) {
  FaceFinder finder(sweep, borders, faces);
  co_yield finder.run(outlines);
}

}  // namespace bdg
