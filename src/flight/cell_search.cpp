#include "flight/cell_search.h"

#include <bit>

#include "flight/corridor.h"

namespace bdg {
namespace {

/// Between `low` and `high`, the multiple of the greatest power of two. They are at least 2 apart.
Int roundestBetween(Int low, Int high) {
  if (low < 0 && high > 0) return 0;
  return (high - 1) & -static_cast<Int>(std::bit_floor(static_cast<uint64_t>(low ^ (high - 1))));
}

class CellSearch {
 public:
  CellSearch(const Volume& volume, const Sweep& sweep, int level)
      : volume_(volume),
        moving_(sweep.segment().isTimed ? asMoving(volume) : nullptr),
        sweep_(sweep),
        step_(stepOf(level)),
        top_(volume.bounds().cells(step_).high.z) {}

  Intervals widen(Intervals known) {
    found_ = std::move(known);
    searchIn(sweep_.reach());
    return std::move(found_);
  }

  /// Any cell in `box` that is touched at one of some shares.
  std::optional<Int3> findCell(const Box& box, const Interval& shares) {
    wanted_ = shares;
    wantsCell_ = true;
    searchIn(box);
    if (cell_) cell_->z = std::max(cell_->z, floorDiv(box.low.z, step_.z));
    return cell_;
  }

 private:
  void searchIn(const Box& box) {
    if (volume_.bounds().empty()) return;
    const Box bounds = volume_.bounds().roundedOut(step_);
    forEachTurn(volume_.underCeiling(box.roundedOut(step_), step_), bounds,
                [&](const Box& moved) { search((moved & bounds).cells(step_)); });
  }

  [[nodiscard]] Intervals whileTouching(const Box& cells) const {
    Box box = cells * step_;
    if (cells.high.z == top_ && volume_.isUnlimited()) box.high.z = kHeightLimit;
    Intervals shares(sweep_.through(box) & wanted_);
    if (!moving_ || found_.covers(shares)) return shares;
    return shares & sweep_.segment().during(moving_->periodsIn(box, sweep_.segment().period(shares.hull())));
  }

  [[nodiscard]] bool isSettled(const Box& cells) const {
    return cell_ || cells.empty() || found_.covers(whileTouching(cells));
  }

  void search(const Box& cells) {
    if (isSettled(cells)) return;
    if (cells.size().x == 1 && cells.size().y == 1) {
      for (const Span& span : volume_.cover({step_, cells}, Containment::Overlap)) searchStack(span.cells());
      return;
    }
    const std::optional<Part> part = volume_.partIn(cells * step_);
    if (!part) return;
    const Box within = part->bounds.cells(step_);
    if (part->isSolid && !wantsCell_) return found_.add(whileTouching(within));
    if (within.size().x == 1 && within.size().y == 1) return search(within);
    const auto [first, second] = halvesOf(within);
    search(first);
    search(second);
  }

  /// All its cells belong, but a volume that moves is in each at times of its own.
  void searchStack(const Box& cells) {
    if (isSettled(cells)) return;
    if (cells.size().z == 1 || !(wantsCell_ || moving_)) {
      found_.add(whileTouching(cells));
      if (wantsCell_) cell_ = cells.low;
      return;
    }
    Box lower = cells;
    Box upper = cells;
    lower.high.z = upper.low.z = cells.low.z + cells.size().z / 2;
    searchStack(lower);
    searchStack(upper);
  }

  const Volume& volume_;
  const Corridor* moving_;  ///< The volume, if it and the aircraft both have times.
  const Sweep& sweep_;
  Int3 step_;
  Int top_;
  Interval wanted_ = kThroughout;
  bool wantsCell_ = false;
  Intervals found_;
  std::optional<Int3> cell_;
};

}  // namespace

std::pair<Box, Box> halvesOf(const Box& box) {
  const auto roundness = [&](int axis) {
    if (box.size()[axis] < 2) return -1;
    return std::countr_zero(static_cast<uint64_t>(roundestBetween(box.low[axis], box.high[axis])));
  };
  const int axis = roundness(0) >= roundness(1) ? 0 : 1;
  std::pair halves(box, box);
  halves.first.high[axis] = halves.second.low[axis] = roundestBetween(box.low[axis], box.high[axis]);
  return halves;
}

Intervals widenToCells(const Volume& volume, const Sweep& sweep, int level, Intervals exact) {
  return CellSearch(volume, sweep, level).widen(std::move(exact));
}

std::optional<Cell> firstCell(const Volume& volume, const Sweep& sweep, int level, const Interval& contact) {
  const Segment& segment = sweep.segment();
  const double metres = segment.to.distance - segment.from.distance + segment.heights().high - segment.heights().low;
  for (double lead = 4e-3 / std::max(metres, 1.0);; lead *= 8) {
    const Interval shares{contact.low, std::min(contact.low + lead, contact.high)};
    const Position aircraft = segment.at(shares.high).position;
    Box around = sweep.reach();
    around.low.z = heightTick(segment.heights(shares).low) - 1;
    around.high.z = heightTick(segment.heights(shares).high) + 2;
    for (const Box& box : {std::abs(aircraft.lat) < 88 ? cellAt(aircraft, level).box() : around, around}) {
      if (const std::optional<Int3> index = CellSearch(volume, sweep, level).findCell(box, shares)) {
        return Cell{*index, level}.wrapped();
      }
    }
    if (shares == contact) return std::nullopt;
  }
}

}  // namespace bdg
