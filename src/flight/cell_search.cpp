#include "flight/cell_search.h"

#include <bit>

#include "flight/corridor.h"
#include "volume/combined.h"

namespace bdg {
namespace {

/// Between `low` and `high`, the multiple of the greatest power of two. They are at least 2 apart.
Int roundestBetween(Int low, Int high) {
  if (low < 0 && high > 0) return 0;
  return (high - 1) & -static_cast<Int>(std::bit_floor(static_cast<uint64_t>(low ^ (high - 1))));
}

class CellSearch {
 public:
  CellSearch(const Volume& volume, const Sweep& sweep, int level, Intervals& found)
      : volume_(volume),
        moving_(sweep.segment().isTimed ? asMoving(volume) : nullptr),
        sweep_(sweep),
        step_(stepOf(level)),
        top_(volume.bounds().cells(step_).high.z),
        found_(found) {}

  /// It then ends at the first cell that is touched at one of these shares.
  void wantCell(const Interval& shares) { wanted_ = shares; }
  [[nodiscard]] const std::optional<Int3>& cell() const { return cell_; }

  Steps searchIn(Box box) {
    if (volume_.bounds().empty()) co_return;
    const Box bounds = volume_.bounds().roundedOut(step_);
    forEachTurn(volume_.underCeiling(box.roundedOut(step_), step_), bounds,
                [&](const Box& moved) { waiting_.push_back(blockOf((moved & bounds).cells(step_), false)); });
    while (!waiting_.empty() && !cell_) {
      const Block block = std::move(waiting_.back());
      waiting_.pop_back();
      if (found_.covers(block.shares)) continue;
      if (block.isAllIn) {
        takeOrHalve(block);
      } else {
        narrow(block.cells);
      }
      co_yield moving_ != nullptr ? 3000 : 800;
    }
  }

 private:
  struct Block {
    Box cells;
    Intervals shares;  ///< All at which the aircraft may touch the volume's cells among them.
    bool isAllIn = false;
  };

  [[nodiscard]] Block blockOf(const Box& cells, bool isAllIn) const {
    if (cells.empty()) return {};
    Box box = cells * step_;
    if (cells.high.z == top_ && volume_.isUnlimited()) box.high.z = kHeightLimit;
    const Intervals shares(sweep_.through(box) & wanted_.value_or(kThroughout));
    if (moving_ == nullptr || found_.covers(shares)) return {cells, shares, isAllIn};
    const Segment& segment = sweep_.segment();
    return {cells, shares & segment.during(moving_->periodsIn(box, segment.period(shares.hull()))), isAllIn};
  }

  /// How much a block could add to what is found.
  [[nodiscard]] double promiseOf(const Block& block) const {
    double sum = 0;
    for (const Interval& part : block.shares) {
      for (const Interval& gap : gapsIn(found_, part)) sum += gap.high - gap.low;
    }
    return sum;
  }

  void narrow(const Box& cells) {
    if (cells.size().x == 1 && cells.size().y == 1) {
      for (const Span& span : volume_.cover({step_, cells}, Containment::Overlap))
        waiting_.push_back(blockOf(span.cells(), true));
    } else if (const std::optional<Part> part = cellsPartIn(volume_, cells * step_, step_)) {
      const Box within = part->bounds.cells(step_);
      if (part->isSolid || (within.size().x == 1 && within.size().y == 1))
        return waiting_.push_back(blockOf(within, part->isSolid));
      halve(within, false);
    }
  }

  /// A volume that moves is in each cell at times of its own.
  void takeOrHalve(const Block& block) {
    if (block.cells.size() != Int3(1) && (wanted_ || moving_ != nullptr)) return halve(block.cells, true);
    found_.add(block.shares);
    if (wanted_) cell_ = block.cells.low;
  }

  /// Across or, for a volume that moves, up: whichever tells more. The half that promises more comes next.
  void halve(const Box& cells, bool isAllIn) {
    const auto blocksOf = [&](const std::pair<Box, Box>& halves) {
      return std::pair(blockOf(halves.first, isAllIn), blockOf(halves.second, isAllIn));
    };
    const auto promiseOfBoth = [&](const std::pair<Block, Block>& both) {
      return promiseOf(both.first) + promiseOf(both.second);
    };
    const Int3 size = cells.size();
    const bool isColumn = size.x == 1 && size.y == 1;
    std::pair<Block, Block> best;
    if (!isColumn) best = blocksOf(halvesOf(cells));
    if (isColumn || (moving_ != nullptr && size.z > 1)) {
      std::pair layers(cells, cells);
      layers.first.high.z = layers.second.low.z = cells.low.z + size.z / 2;
      std::pair<Block, Block> up = blocksOf(layers);
      if (isColumn || promiseOfBoth(up) < promiseOfBoth(best)) best = std::move(up);
    }
    if (promiseOf(best.first) < promiseOf(best.second)) std::swap(best.first, best.second);
    waiting_.push_back(std::move(best.second));
    waiting_.push_back(std::move(best.first));
  }

  const Volume& volume_;
  const Corridor* moving_;  ///< The volume, if it and the aircraft both have times.
  const Sweep& sweep_;
  Int3 step_;
  Int top_;
  Intervals& found_;
  std::vector<Block> waiting_;
  std::optional<Interval> wanted_;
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

Steps widenToCells(const Volume& volume, const Sweep& sweep, int level, Intervals& contacts) {
  CellSearch search(volume, sweep, level, contacts);
  co_yield search.searchIn(sweep.reach());
}

Steps findFirstCell(const Volume& volume, const Sweep& sweep, int level, Interval contact, std::optional<Cell>& cell) {
  const Segment& segment = sweep.segment();
  const double metres = segment.to.distance - segment.from.distance + segment.heights().high - segment.heights().low;
  for (double lead = 4e-3 / std::max(metres, 1.0);; lead *= 8) {
    const Interval shares{contact.low, std::min(contact.low + lead, contact.high)};
    const Position aircraft = segment.at(shares.high).position;
    Box around = sweep.reach();
    around.low.z = heightTick(segment.heights(shares).low) - 1;
    around.high.z = heightTick(segment.heights(shares).high) + 2;
    const std::array boxes{std::abs(aircraft.lat) < 88 ? cellAt(aircraft, level).box() : around, around};
    for (const Box& box : boxes) {
      Intervals found;
      CellSearch search(volume, sweep, level, found);
      search.wantCell(shares);
      co_yield search.searchIn(box);
      if (std::optional<Int3> index = search.cell()) {
        index->z = std::max(index->z, floorDiv(box.low.z, stepOf(level).z));
        cell = Cell{*index, level}.wrapped();
        co_return;
      }
    }
    if (shares == contact) co_return;
  }
}

}  // namespace bdg
