// Compiled for speed.
#include "query/footprint_overlap.h"

#include <numeric>

#include "base/sort.h"

namespace bdg {
namespace {

/// Units. Vertices are rounded to them, so a vertex that is meant to lie on another's edge may miss it by this much.
constexpr double kHair = 5;
constexpr size_t kMostEdges = 12;

}  // namespace

bool FootprintOverlap::gather(Side& side, const Rect& window, size_t most) {
  const Point shift(side.shift, 0);
  const Rect own{window.low - shift, window.high - shift};
  const glm::dvec2 half = glm::dvec2(own.high - own.low) / 2.0;
  side.lines.clear();
  side.outline->searchEdges([&](const Rect& bounds) { return side.lines.size() <= most && bounds.passesInside(own); },
                            [&](const Point& from, const Point& to) {
                              const Line line{from - own.low, to - own.low};
                              const glm::dvec2 way = line.to - line.from;
                              const double room = std::abs(way.x) * (half.y + 1) + std::abs(way.y) * (half.x + 1);
                              if (std::abs(cross(way, half - line.from)) <= room) side.lines.push_back(line);
                            });
  return side.lines.size() <= most;
}

bool FootprintOverlap::shareRow(const Rect& window, double y) {
  const auto width = static_cast<double>(window.high.x - window.low.x);
  crossings_.clear();
  for (size_t side = 0; side < 2; ++side) {
    for (const auto& [from, to] : sides_[side].lines) {
      if ((from.y < y) == (to.y < y)) continue;
      const double run = (to.x - from.x) / (to.y - from.y);
      const double x = from.x + (y - from.y) * run;
      if (x > 0 && x < width) crossings_.push_back({x, kHair * std::max(std::abs(run), 1.0), side, to.y < from.y});
    }
  }
  sortBy(crossings_, &Crossing::x);

  std::array<bool, 2> isIn{};
  for (size_t side = 0; side < 2; ++side) {
    const auto first = std::ranges::find(crossings_, side, &Crossing::side);
    const Point middle = window.low + Point(width / 2, y) - Point(sides_[side].shift, 0);
    isIn[side] = first == crossings_.end() ? sides_[side].outline->covers(middle) : !first->enters;
  }
  crossings_.push_back({width, 0, 0, false});
  double from = 0;
  for (const auto& [x, slack, side, enters] : crossings_) {
    if (isIn[0] && isIn[1] && x - slack > from) return true;
    isIn[side] = enters;
    from = x + slack;
  }
  return false;
}

FootprintOverlap::Answer FootprintOverlap::in(const Rect& window) {
  const glm::dvec2 size(window.high - window.low);
  if (std::min(size.x, size.y) <= 2 * kHair) return Answer::No;
  const auto coversCentre = [&](const Side& side) {
    return side.outline->covers(window.centre() - Point(side.shift, 0));
  };
  bool areFew = true;
  for (Side& side : sides_) {
    areFew = gather(side, window, kMostEdges) && areFew;
    if (side.lines.empty() && !coversCentre(side)) return Answer::No;
  }
  if (!areFew) {
    const Rect spot = Rect{window.centre(), window.centre()}.grown(static_cast<Int>(2 * kHair));
    const auto holdsSpot = [&](Side& side) { return coversCentre(side) && gather(side, spot, 0); };
    return std::ranges::all_of(sides_, holdsSpot) ? Answer::Yes : Answer::TooManyEdges;
  }

  // Between two rows at which an edge ends, crosses another or leaves the window, one row stands for all.
  rows_ = {0, size.y};
  const auto addRowAt = [&](const Line& line, double share) {
    const double y = std::lerp(line.from.y, line.to.y, share);
    if (share >= 0 && share <= 1 && y > 0 && y < size.y) rows_.push_back(y);
  };
  for (const Side& side : sides_) {
    for (const Line& line : side.lines) {
      const double run = line.to.x - line.from.x;
      for (const double share : {0.0, 1.0, -line.from.x / run, (size.x - line.from.x) / run}) addRowAt(line, share);
    }
  }
  for (const Line& a : sides_[0].lines) {
    for (const Line& b : sides_[1].lines) {
      const double turn = cross(a.to - a.from, b.to - b.from);
      const double alongB = cross(b.from - a.from, a.to - a.from) / turn;
      if (alongB > 0 && alongB < 1) addRowAt(a, cross(b.from - a.from, b.to - b.from) / turn);
    }
  }
  sortBy(rows_);
  for (size_t i = 1; i < rows_.size(); ++i) {
    if (rows_[i] - rows_[i - 1] > kHair && shareRow(window, std::floor(std::midpoint(rows_[i - 1], rows_[i]))))
      return Answer::Yes;
  }
  return Answer::No;
}

}  // namespace bdg
