#include "tiles/box_children.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/sort.h"
#include "volume/painted.h"

namespace bdg {
namespace {

constexpr int kFirstLevelInBlocks = 7;
constexpr Int3 kBlock(16, 16, 32);
constexpr uint64_t kMostCells = 12'000;
constexpr Int kMostAcross = 1024;  ///< Floats place the cells of a tile this wide to 1/30,000 of their size.

std::tuple<Int, Int, Int> orderOf(const Int3& index) { return {index.y, index.x, index.z}; }

Int3 unitStepUnder(const TileResolution& parent) {
  if (parent.level + 1 >= kFirstLevelInBlocks) return kBlock * stepOf(parent.level + 1);
  // Layers split by 15 at levels 4 and 5. A tile may end only where a block does, further down the tree.
  return {parent.step.x, parent.step.y, std::lcm(parent.step.z, kBlock.z * stepOf(kFirstLevelInBlocks).z)};
}

}  // namespace

BoxChildren::BoxChildren(const Volume& volume, const TileSpec& parent)
    : step_(stepOf(parent.resolution.level + 1)),
      unitStep_(unitStepUnder(parent.resolution)),
      bounds_(parent.region & volume.bounds().roundedOut(stepOf(parent.finest))) {
  const Window window = Window::over(bounds_, step_);
  countUnits(drawnCells(volume, window), window.cells);

  std::vector<Unit*> all;
  all.reserve(units_.size());
  for (Unit& unit : units_) all.push_back(&unit);
  if (parent.resolution.level + 1 >= kFirstLevelInBlocks) {
    for (Unit* const& unit : all) addChild({&unit, 1});
  } else if (!all.empty()) {
    group(all);
  }
}

void BoxChildren::countUnits(const Spans& spans, const Box& cells) {
  // Spans come row by row, so only one row of units is ever open.
  const Int3 size = unitStep_ / step_;
  const Box grid = cells.cells(size);
  std::vector<uint32_t> open(static_cast<size_t>(grid.size().x * grid.size().z));  // 1 + an index in `units_`.
  size_t rowStart = 0;
  for (const Span& span : spans) {
    const Box reach = span.cells().cells(size);
    if (!units_.empty() && units_.back().index.y != reach.low.y) rowStart = units_.size();
    for (Int x = reach.low.x; x < reach.high.x; ++x) {
      for (Int z = reach.low.z; z < reach.high.z; ++z) {
        const Int3 index(x, reach.low.y, z);
        const Box piece = span.cells() & Box{index, index + Int3(1)} * size;
        uint32_t& entry = open[static_cast<size_t>((x - grid.low.x) * grid.size().z + z - grid.low.z)];
        if (entry <= rowStart) {
          units_.push_back({index, piece});
          entry = static_cast<uint32_t>(units_.size());
        }
        Unit& unit = units_[entry - 1];
        unit.cells = unit.cells | piece;
        unit.count += static_cast<uint32_t>(piece.size().x * piece.size().z);
      }
    }
  }
  sortBy(units_, [](const Unit& unit) { return orderOf(unit.index); });
}

void BoxChildren::group(std::span<Unit*> units) {
  uint64_t total = 0;
  Box reach{units.front()->index, units.front()->index};
  for (const Unit* unit : units) {
    total += unit->count;
    reach = reach | Box{unit->index, unit->index};
  }
  const Int3 length = reach.size() * unitStep_;
  const bool isTooWide = glm::any(glm::greaterThan(length, kMostAcross * step_));
  if ((total <= kMostCells && !isTooWide) || units.size() == 1) return addChild(units);

  // Cut across the longest side, where the two halves each come to a whole number of tiles.
  const int axis = length.z > std::max(length.x, length.y) ? 2 : static_cast<int>(length.y > length.x);
  sortBy(units, [&](const Unit* unit) { return unit->index[axis]; });
  const uint64_t tiles = std::max<uint64_t>((total + kMostCells * 7 / 16) / (kMostCells * 7 / 8), 2);
  const auto target = static_cast<Int>(total * (tiles / 2) / tiles);
  size_t cut = 0;
  Int miss = std::numeric_limits<Int>::max();
  Int before = 0;
  for (size_t i = 1; i < units.size(); ++i) {
    before += units[i - 1]->count;
    if (units[i]->index[axis] != units[i - 1]->index[axis] && std::abs(before - target) < miss) {
      miss = std::abs(before - target);
      cut = i;
    }
  }
  group(units.first(cut));
  group(units.subspan(cut));
}

void BoxChildren::addChild(std::span<Unit* const> units) {
  Child child{.region = units.front()->cells};
  for (Unit* unit : units) {
    child.region = child.region | unit->cells;
    child.count += unit->count;
    unit->slot = static_cast<Slot>(children_.size());
  }
  child.region = child.region * step_ & bounds_;
  child.bounds = toOrientedBox(child.region);
  children_.push_back(child);
}

Slot BoxChildren::slotAt(const Int3& corner) const {
  const Int3 index = floorDiv(corner, unitStep_);
  const auto found =
      std::ranges::lower_bound(units_, orderOf(index), {}, [](const Unit& unit) { return orderOf(unit.index); });
  return found != units_.end() && found->index == index ? found->slot : kNoSlot;
}

}  // namespace bdg
