#include "query/shared_space.h"

#include <deque>

#include "cells/cell_volume.h"
#include "query/footprint_overlap.h"
#include "volume/combined.h"
#include "volume/ground_needs.h"
#include "volume/span_set.h"

namespace bdg {
namespace {

enum class Truth : uint8_t { No, Maybe, Yes };

/// Ticks: about a metre, and about 2 km.
constexpr Int kFinestDoubt = 64, kWidestFetch = 131'072;
constexpr size_t kMostWindows = 20'000;

const Limits* limitsOf(const Volume& volume) {
  if (const auto* prism = dynamic_cast<const Prism*>(&volume)) return &prism->limits();
  const auto* cells = dynamic_cast<const CellVolume*>(&volume);
  return cells && cells->extrusion() ? &cells->extrusion()->limits() : nullptr;
}

/// By their limits as they were given, whatever the ground.
bool areStacked(const Limits& a, const Limits& b) {
  const auto isUnder = [](const Limit& upper, const Limit& lower) {
    return upper.reference == lower.reference && upper.height <= lower.height;
  };
  return isUnder(a.upper(), b.lower()) || isUnder(b.upper(), a.lower());
}

/// Whether each lower limit is under each upper one, over a footprint. The two are not stacked.
Truth heightsMeet(const std::array<const Limits*, 2>& both, const std::array<Box, 2>& footprints) {
  constexpr double kHair = 1e-3;  // The ground's samples are floats.
  Truth truth = Truth::Yes;
  for (size_t low = 0; low < 2; ++low) {
    for (size_t high = 0; high < 2; ++high) {
      const Limit upper = both[high]->upper();
      if (upper.height == kUnlimited || upper.reference == both[low]->lower().reference) continue;
      const auto under = both[low]->over(footprints[low]);
      const auto over = both[high]->over(footprints[high]);
      if (under.somewhere.bottom + kHair >= over.somewhere.top) return Truth::No;
      if (under.everywhere.bottom + kHair >= over.everywhere.top) truth = Truth::Maybe;
    }
  }
  return truth;
}

bool cancelsOutIn(const Volume& volume, const Box& box) {
  return asCombined(volume) && asCombined(volume)->cancelsOutIn(box);
}

/// As `CombinedVolume::hasMember`, with each zone's own volume.
bool hasZone(const CombinedVolume& combined, Operand operand, const Box& box,
             const std::function<bool(const Volume&)>& test) {
  bool has = false;
  combined.searchMembers(
      operand, box, [&](const Box&, const Box&) { return !has; },
      [&](const Member& member, const Box& /*extent*/, const Box& /*moved*/) { has = test(*member.zone()); });
  return has;
}

/// Boxes around all that two may share, at the first one's turn.
std::vector<Box> sharedExtents(const Volume& a, const Volume& b) {
  std::vector<Box> boxes;
  forEachTurn(b.extent(), a.extent(), [&](const Box& moved) { boxes.push_back(moved & a.extent()); });
  return boxes;
}

}  // namespace

bool isExcludedFrom(const Volume& volume, const Volume& other) {
  const CombinedVolume* combined = asCombined(volume);
  if (!combined) return false;
  if (hasZone(*combined, Operand::Exclude, other.extent(), [&](const Volume& zone) { return &zone == &other; }))
    return true;
  const CombinedVolume* parts = asCombined(other);
  const auto areAllExcluded = [&](Operand operand) {
    return !hasZone(*parts, operand, other.extent(), [&](const Volume& zone) { return !isExcludedFrom(volume, zone); });
  };
  return parts && (areAllExcluded(Operand::Include) || (parts->isRestricted() && areAllExcluded(Operand::Within)));
}

Steps prismsShare(const Prism& a, const Prism& b, bool& isShared) {
  if (areStacked(a.limits(), b.limits())) co_return;
  for (Box moved = firstTurnAt(b.extent(), a.extent()); moved.low.x < a.extent().high.x;
       moved = moved + Int3(kFullTurn, 0, 0)) {
    const Int3 shift = moved.low - b.extent().low;
    const Point units = Point(shift) * kUnitsPerTick;
    FootprintOverlap footprints(*a.outline(), *b.outline(), units.x);
    std::vector<Rect> windows{a.outline()->bounds() &
                              Rect{b.outline()->bounds().low + units, b.outline()->bounds().high + units}};
    for (; !windows.empty(); co_yield 300) {
      const Rect window = windows.back();
      windows.pop_back();
      const Box box = window.toTicks(-kHeightLimit, kHeightLimit);
      const auto meet = [&] { return heightsMeet({&a.limits(), &b.limits()}, {box, box + -shift}); };
      Truth heights = box.empty() ? Truth::No : meet();
      const FootprintOverlap::Answer answer =
          heights == Truth::No ? FootprintOverlap::Answer::No : footprints.in(window);
      if (answer == FootprintOverlap::Answer::No) continue;

      const Int size = std::max(box.size().x, box.size().y);
      while (heights == Truth::Maybe && size <= kWidestFetch && !(requestGround(a, box) && requestGround(b, box))) {
        co_yield Steps::kCostOfStep;
        heights = meet();
      }
      if (heights == Truth::No) continue;
      isShared = answer == FootprintOverlap::Answer::Yes && (heights == Truth::Yes || size <= kFinestDoubt);
      if (isShared) co_return;
      const int axis = window.high.x - window.low.x >= window.high.y - window.low.y ? 0 : 1;
      windows.insert(windows.end(), 2, window);
      windows.end()[-1].high[axis] = windows.end()[-2].low[axis] = window.centre()[axis];
    }
  }
}

Spans sharedCells(const Volume& a, Containment ofA, const Volume& b, Containment ofB, const Window& window) {
  SpanSet set(window.cells, true);
  const Spans first = coverUpward(a, window, ofA);
  if (first.empty()) return {};
  set.add(first, Operand::Include);
  const Box ticks = window.cells * window.step;
  forEachTurn(ticks, b.extent(), [&](const Box& moved) {
    for (const Span& span : coverUpward(b, Window::over(moved, window.step), ofB)) {
      set.add(span.cells() + (ticks.low - moved.low) / window.step, Operand::Within);
    }
  });
  return set.spans();
}

Steps volumesShare(const Volume& a, const Volume& b, bool& isShared) {
  if (limitsOf(a) && limitsOf(b) && areStacked(*limitsOf(a), *limitsOf(b))) co_return;
  if (isExcludedFrom(a, b) || isExcludedFrom(b, a)) co_return;

  // Whatever overlaps a cell that the other fills shares it, but a combination's cover may have cells that it has not.
  using enum Containment;
  const auto hasProof = [&](const Window& window) {
    const auto has = [&](Containment ofA, Containment ofB) { return !sharedCells(a, ofA, b, ofB, window).empty(); };
    return has(Center, Center) || (!asCombined(b) && has(Inside, Overlap)) || (!asCombined(a) && has(Overlap, Inside));
  };
  std::deque<std::pair<Box, int>> waiting;
  for (Box box : sharedExtents(a, b)) {
    box.high.z = std::min(box.high.z, std::max({a.bounds().high.z, b.bounds().high.z, box.low.z + 1}));
    int level = 1;
    while (level < kFinestLevel && box.cells(stepOf(level + 1)).volume() <= 512) ++level;
    if (!box.empty()) waiting.emplace_back(box, level);
  }
  for (size_t tried = 0; !waiting.empty() && !isShared; waiting.pop_front()) {
    const Box box = waiting.front().first;
    const int level = waiting.front().second;
    const Window window = Window::over(box, stepOf(level));
    // Ground that is missing only leaves more cells to try, and proves nothing but by their centres.
    const bool isNarrow = std::max(box.size().x, box.size().y) <= kWidestFetch;
    const auto hasGround = [&] { return requestGround(a, box) && requestGround(b, box); };
    while (isNarrow && !hasGround()) co_yield Steps::kCostOfStep;
    const Spans candidates = sharedCells(a, Overlap, b, Overlap, window);
    co_yield 5000;
    if (candidates.empty() || cancelsOutIn(a, box) || cancelsOutIn(b, box)) continue;
    isShared = (isNarrow && hasProof(window)) || ((asCombined(a) || asCombined(b)) && ++tried > kMostWindows);
    for (const Span& span : level < kFinestLevel ? candidates : Spans()) {
      for (Int x = span.x0; x < span.x1; ++x) {
        for (Int z = span.z0; z < span.z1; ++z)
          waiting.emplace_back(Cell{{x, span.y, z}, level}.box() & box, level + 1);
      }
    }
  }
}

}  // namespace bdg
