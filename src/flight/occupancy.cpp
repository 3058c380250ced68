#include "flight/occupancy.h"

#include "base/error.h"
#include "base/hash.h"
#include "flight/approach.h"
#include "flight/capsule.h"

namespace bdg {
namespace {

IndexedRoute checked(IndexedRoute route) {
  if (!route.isTimed())
    fail("invalid-route", Unsaid{"problem", "missing"}, "The route needs ", Named{"name", "times"},
         ", to say when it is in each cell.");
  return route;
}

/// The shares of a move at which a disc of radius 1 touches a rectangle.
Interval whileTouching(const Move& move, const glm::dvec2& low, const glm::dvec2& high) {
  const glm::dvec2 end = move.start + move.change;
  const auto whileIn = [&](double wider, double taller) {
    return whileWithin(move.start.x, end.x, {low.x - wider, high.x + wider}) &
           whileWithin(move.start.y, end.y, {low.y - taller, high.y + taller});
  };
  Interval shares = whileIn(1, 0) | whileIn(0, 1);
  for (const glm::dvec2& corner : {low, high, glm::dvec2(low.x, high.y), glm::dvec2(high.x, low.y)}) {
    shares = shares | whileInDisc(move.start - corner, end - corner, 1);
  }
  return shares;
}

}  // namespace

Occupancy::Occupancy(IndexedRoute route, int level) : route_(checked(std::move(route))), level_(level), latest_(1024) {}

uint32_t& Occupancy::slotOf(const Int3& cell) {
  for (size_t slot = scrambled(scrambled(scrambled(cell.x) + cell.y) + cell.z);; ++slot) {
    uint32_t& entry = latest_[slot % latest_.size()];
    if (entry == 0 || found_[entry - 1].cell == cell) return entry;
  }
}

Steps Occupancy::makeRoom() {
  if (found_.size() > kMostStays) {
    fail("too-large", Unsaid{"what", "rows"}, "The flight has more than ", Named{"limit", kMostStays},
         " stays in cells of level ", Named{"level", level_}, ". Take a coarser level.");
  }
  latest_.assign(4 * found_.size(), 0);
  for (uint32_t place = 0; place < found_.size(); ++place) {
    slotOf(found_[place].cell) = place + 1;
    co_yield 10;
  }
}

void Occupancy::add(const Stay& stay) {
  uint32_t& entry = slotOf(stay.cell);
  if (entry != 0 && found_[entry - 1].to >= stay.from) {
    found_[entry - 1].to = std::max(found_[entry - 1].to, stay.to);
  } else {
    found_.push_back(stay);
    entry = found_.size();
  }
}

Steps Occupancy::addSegment(size_t index) {
  constexpr Int kRowsAtATime = 8;
  Segment segment = route_.segment(index);
  segment.margins.vertical = std::max(segment.margins.vertical, 1e-9);
  const Capsule capsule(segment, 0, Containment::Overlap);
  const Int3& step = stepOf(level_);
  Box reach = route_.reachOf(index);
  reach.low.y = std::max(reach.low.y, -kPolarCap);
  reach.high.y = std::min(reach.high.y, kPolarCap);
  if (reach.empty()) co_return;

  // On this scale the capsule's ellipse is a little within the unit circle.
  const glm::dvec2 perDegree = segment.scales().first / (segment.margins.horizontal + 1.01 * kStray);
  const glm::dvec2 start(segment.from.position.lon, segment.from.position.lat);
  const Move move{{}, (glm::dvec2(segment.to.position.lon, segment.to.position.lat) - start) * perDegree};
  const auto scaled = [&](const Int3& ticks) { return (glm::dvec2(ticks) / double{kDegree} - start) * perDegree; };

  std::vector<Box> boxes;
  for (Window band = Window::over(reach, step); band.cells.low.y < reach.cells(step).high.y;
       band.cells.low.y += kRowsAtATime) {
    band.cells.high.y = std::min(band.cells.low.y + kRowsAtATime, reach.cells(step).high.y);
    boxes.clear();
    capsule.addCells(band, boxes);
    for (const Box& cells : boxes) {
      for (Int3 cell = cells.low; cell.x < cells.high.x && !cells.empty(); ++cell.x) {
        const Interval over = whileTouching(move, scaled(cell * step), scaled((cell + Int{1}) * step));
        for (cell.z = cells.low.z; cell.z < cells.high.z; ++cell.z) {
          const Interval shares =
              over & segment.whileAt(Interval{toHeight(cell.z * step.z), toHeight((cell.z + 1) * step.z)}.grown(1e-5));
          const Interval period = segment.period(shares.empty() ? kThroughout : shares);
          add({Cell{cell, level_}.wrapped().index, std::floor(period.low), std::ceil(period.high)});
          if (2 * found_.size() > latest_.size() || found_.size() > kMostStays) co_yield makeRoom();
          co_yield 20;
        }
      }
    }
    co_yield 200;
  }
}

Steps Occupancy::run() {
  for (size_t index = 0; index < route_.size(); ++index) {
    co_yield addSegment(index);
    report(0.8 * static_cast<double>(index) / static_cast<double>(route_.size()));
  }
  // A heapsort, which can stop after any stay.
  const auto isEarlier = [](const Stay& a, const Stay& b) { return a.from < b.from; };
  for (stays_.reserve(found_.size()); !found_.empty(); found_.pop_back()) {
    stays_.push_back(found_.back());
    std::ranges::push_heap(stays_, isEarlier);
    co_yield 5;
  }
  for (auto end = stays_.end(); end != stays_.begin(); --end) {
    std::ranges::pop_heap(stays_.begin(), end, isEarlier);
    co_yield 40;
  }
}

}  // namespace bdg
