#include "query/window_walk.h"

#include "base/steps.h"
#include "cells/cell_volume.h"
#include "flight/corridor.h"
#include "volume/combined.h"
#include "volume/ground_needs.h"
#include "volume/prism.h"

namespace bdg {
namespace {

constexpr double kMostCost = 2 * Steps::kCostOfStep;

/// Of a row, and of an edge, a cell or a segment in each of its rows.
constexpr double kRowCost = 3, kItemCost = 10;

/// Members no larger than this many cells across are taken as plain boxes, since to look at them would cost as much.
constexpr Int kSmallMember = 16;

class CoverCost {
 public:
  CoverCost(const Int3& step, double enough) : step_(step), enough_(enough) {}

  void add(const Volume& volume, const Box& box) {
    if (!box.overlaps(volume.extent())) return;
    if (const auto* prism = dynamic_cast<const Prism*>(&volume)) return addPrism(*prism, box & volume.extent());
    if (const auto* cells = dynamic_cast<const CellVolume*>(&volume)) return addCells(*cells, box);
    if (const auto* corridor = dynamic_cast<const Corridor*>(&volume)) return addCorridor(corridor->route(), box);
    addCombined(*asCombined(volume), box);
  }

  double total = 0;
  bool hasClimb = false;  ///< Then both halves of a row pay for most of its layers.

 private:
  [[nodiscard]] bool goesOn() const { return total < enough_; }
  [[nodiscard]] glm::dvec3 cellsOf(const Box& box) const {
    return glm::max(glm::dvec3(box.size()) / glm::dvec3(step_), 0.0) + 1.0;
  }

  /// Where limits are not level, a row has a span for each change of layer, and at most one for each patch.
  void addLimits(const Limits& limits, const Box& box) {
    const glm::dvec3 cells = cellsOf(box);
    limits.forEachSurface([&](const HeightField& surface) {
      const Interval heights = surface.over(box);
      const double rise = isKnown(heights) ? (heights.high - heights.low) / nominalMetres(step_.z) : 0;
      const double alike = std::max(static_cast<double>(surface.patchSize()) / static_cast<double>(step_.x), 1.0);
      const double changes =
          12 * (static_cast<double>(box.size().x) / static_cast<double>(surface.spacing()) + rise + 1);
      total += cells.y * std::min(cells.x / alike + 1, changes) * (kRowCost + 20 / alike);
    });
  }

  void addPrism(const Prism& prism, const Box& box) {
    const Rect window = Rect::under(box);
    const double before = total;
    prism.outline()->searchEdges([&](const Rect& bounds) { return goesOn() && bounds.passesInside(window); },
                                 [&](const Point& from, const Point& to) {
                                   const Rect part = Rect::around(from, to) & window;
                                   total += kItemCost * (1 + static_cast<double>(part.high.y - part.low.y) /
                                                                 static_cast<double>(step_.y * kUnitsPerTick));
                                 });
    if (total == before && !prism.outline()->covers(window.centre())) return;
    total += kItemCost * cellsOf(box).y;
    addLimits(prism.limits(), box);
  }

  void addCells(const CellVolume& cells, const Box& box) {
    bool hasAny = false;
    cells.tree().walk(box, [&](const TreeCell& cell) {
      const bool isSettled = cell.isSolid || cell.bounds.cells(step_).size() == Int3(1);
      total += kItemCost * (isSettled ? 2 + cellsOf(cell.bounds & box).y / 2 : 2);
      hasAny = true;
      return !isSettled && goesOn();
    });
    if (hasAny && cells.extrusion()) addLimits(cells.extrusion()->limits(), box & cells.extent());
  }

  void addCorridor(const IndexedRoute& route, const Box& box) {
    const BoxTree& tree = route.tree();
    tree.search([&](uint32_t node) { return goesOn() && overlapsAtAnyTurn(tree.nodes()[node].bounds, box); },
                [&](uint32_t index) {
                  const Segment segment = route.segment(index);
                  const glm::dvec3 cells = cellsOf(firstTurnAt(route.reachOf(index), box) & box);
                  const double climb = std::abs(segment.to.position.height - segment.from.position.height);
                  hasClimb |= climb > 8 * nominalMetres(step_.z);
                  total += kItemCost * (3 + 2 * cells.y * std::min(cells.z, 1 + 2 * climb / nominalMetres(step_.z)));
                });
  }

  void addCombined(const CombinedVolume& combined, const Box& box) {
    for (const Operand operand : kOperands) {
      const double before = total;
      const auto enter = [&](const Box& /*extent*/, const Box& /*moved*/) { return goesOn(); };
      combined.searchMembers(operand, box, enter, [&](const Member& member, const Box& extent, const Box& moved) {
        if (extent.size().x > kSmallMember * step_.x || extent.size().y > kSmallMember * step_.y)
          return add(*member.volume, moved);
        total += kItemCost * (4 + cellsOf(extent).y);
      });
      if (total == before && operand == Operand::Include) return;
    }
  }

  Int3 step_;
  double enough_;
};

}  // namespace

WindowWalk::WindowWalk(std::vector<const Volume*> volumes, const Window& whole, Ground ground)
    : volumes_(std::move(volumes)), step_(whole.step), ground_(ground) {
  if (!whole.cells.empty()) waiting_.push_back({whole.cells, 1});
}

double WindowWalk::progress() const { return std::min(done_, 1.0); }

std::optional<Window> WindowWalk::next() {
  const auto [cells, share] = waiting_.back();
  const Box box = cells * step_;
  const Window needs = ground_ == Ground::Exact ? Window{Int3(1), box} : Window{step_, cells};
  CoverCost cost(step_, kMostCost);
  bool isEmpty = false;
  for (const Volume* volume : volumes_) {
    const double before = cost.total;
    forEachTurn(box, volume->extent(), [&](const Box& moved) { cost.add(*volume, moved); });
    isEmpty = isEmpty || (cost.total == before && before < kMostCost);
  }
  const auto forAll = [&](auto test) {
    return std::ranges::all_of(volumes_, [&](const Volume* volume) { return test(*volume, needs); });
  };

  cost_ = 50 + std::min(cost.total, kMostCost) / 4;
  const Int3 size = cells.size();
  if (!isEmpty && size.x + size.y > 2 && (cost.total >= kMostCost || !forAll(isGroundAffordable))) {
    // Each half of a row pays for the row, but narrow bands cut many small shapes in two.
    const int axis = size.y > (cost.hasClimb ? 1 : 64) || size.y >= size.x ? 1 : 0;
    Part first{cells, share / 2};
    waiting_.back() = first;
    first.cells.high[axis] = waiting_.back().cells.low[axis] = cells.low[axis] + size[axis] / 2;
    waiting_.push_back(first);
    return std::nullopt;
  }
  if (!isEmpty && !forAll([](const Volume& volume, const Window& window) { return requestGround(volume, window); })) {
    cost_ = Steps::kCostOfStep;
    return std::nullopt;
  }
  waiting_.pop_back();
  done_ += share;
  cost_ += cost.total;
  return isEmpty ? std::nullopt : std::optional(Window{step_, cells});
}

}  // namespace bdg
