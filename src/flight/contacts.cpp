#include "flight/contacts.h"

#include <utility>

#include "cells/cell_volume.h"
#include "flight/cell_search.h"
#include "flight/corridor.h"
#include "flight/height_search.h"
#include "flight/leaving.h"
#include "volume/prism.h"

namespace bdg {
namespace {

Intervals whileBetween(const Sweep& sweep, const HeightRange& range) {
  return range.empty() ? Intervals() : Intervals(sweep.between(range.bottom, range.top));
}

/// Where the heights between two limits do not depend on the place, the shares at which the aircraft is at them.
std::optional<Interval> whileAtAnywhere(const Limits& limits, const Sweep& sweep) {
  if (limits.isLevel()) return whileBetween(sweep, {limits.floor().offset, limits.roof().offset}).hull();
  if (!sweep.follows(limits)) return std::nullopt;
  return sweep.segment().aboveReference().whileAt(
      Interval{limits.lower().height, limits.upper().height}.grown(kVerticalSlack));
}

HeightSearch searchBetween(const Limits& limits, const Sweep& sweep) {
  const auto sharesOver = [&](const Box& area) {
    const auto [somewhere, everywhere] = limits.over(area);
    return HeightShares{whileBetween(sweep, somewhere), whileBetween(sweep, everywhere)};
  };
  return {.sharesOver = sharesOver, .patch = limits.patchSize()};
}

Steps findWhileOver(const Outline& outline, const Sweep& sweep, Intervals& found) {
  Intervals nearEdges;
  for (const Box& reach : turnsOver(sweep.reach(), outline.bounds().toTicks(0, 1))) {
    const Rect window = Rect::under(reach);
    const std::vector<Edge> edges = outline.edgesNear(window).edges;
    for (const Edge& edge : edges) {
      sweep.addOver(edge.from, edge.to, window, nearEdges);
      if (nearEdges.covers(kThroughout)) break;
      co_yield 50;
    }
  }

  // From one edge to the next, the aircraft stays inside or stays outside.
  found = nearEdges;
  for (const Interval& gap : gapsIn(nearEdges, kThroughout)) {
    const Position middle = sweep.segment().at((gap.low + gap.high) / 2).position;
    for (const Point& point : turnsOf(middle.lon, middle.lat)) {
      if (outline.bounds().contains({point, point}) && outline.covers(point)) found.add(gap);
    }
    co_yield 100;
  }
}

Steps findPrismContacts(const Prism& prism, const Sweep& sweep, Intervals& found) {
  const std::optional<Interval> level = whileAtAnywhere(prism.limits(), sweep);
  if (level && level->empty()) co_return;
  Intervals over;
  co_yield findWhileOver(*prism.outline(), sweep, over);
  if (level || over.empty()) {
    found = over & Intervals(level.value_or(Interval()));
    co_return;
  }
  HeightSearch search = searchBetween(prism.limits(), sweep);
  search.partIn = [&](const Box& area) { return prism.footprintIn(area); };
  const Box footprint = prism.extrusion().footprint();
  for (const Box& reach : turnsOver(flattened(sweep.reach()), footprint)) {
    if (reach.overlaps(footprint)) co_yield search.run(sweep, reach & footprint, over, found);
  }
}

void addCellContacts(const CellVolume& volume, const Sweep& sweep, const Int3& step, Intervals& found) {
  const std::optional<Extrusion>& extrusion = volume.extrusion();
  const Interval level = extrusion ? whileAtAnywhere(extrusion->limits(), sweep).value_or(kThroughout) : kThroughout;
  const bool needsSearch = extrusion && !whileAtAnywhere(extrusion->limits(), sweep);
  forEachTurn(sweep.reach().roundedOut(step), volume.extent(), [&](const Box& reach) {
    volume.tree().walk(reach, [&](const auto& cell) {
      const Box box = cell.bounds.roundedOut(step);
      const Interval shares = sweep.through(box) & level;
      if (found.covers(shares)) return false;
      if (!cell.isSolid && box.size() != step) return true;
      if (needsSearch) {
        searchBetween(extrusion->limits(), sweep).run(sweep, flattened(box & reach), Intervals(shares), found).finish();
      } else {
        found.add(shares);
      }
      return false;
    });
  });
}

Steps findCorridorContacts(const Corridor& corridor, const Sweep& sweep, Intervals& found) {
  const IndexedRoute& route = corridor.route();
  const bool areTimed = route.isTimed() && sweep.segment().isTimed;
  IndexedRoute::Near near(route, sweep.reach(), areTimed ? std::optional(sweep.segment().period()) : std::nullopt);
  while (const std::optional<uint32_t> index = near.next()) {
    found.add(sweep.meeting(route.segment(*index)));
    if (found.covers(kThroughout)) break;
    co_yield 60;
  }
}

Steps findContactsOfMembers(const CombinedVolume& combined, std::span<const Volume* const> excluded, const Sweep& sweep,
                            Intervals& found) {
  Intervals touching(kThroughout);
  for (const Operand operand : kOperands) {
    if (touching.empty() || (operand == Operand::Within && !combined.isRestricted())) continue;
    Intervals shares;
    if (operand == Operand::Exclude) {
      co_yield findLeaving(excluded, sweep, {}, shares, Borders::Exact);
    } else {
      const std::vector<const Volume*> members = membersNear(combined, operand, sweep);
      co_yield findContactsWithAny(members, sweep, shares);
    }
    touching = touching & shares;
  }
  found.add(touching);
}

Steps findCombinedContacts(const CombinedVolume& combined, const Sweep& sweep, Intervals& found) {
  const std::vector<const Volume*> excluded = membersNear(combined, Operand::Exclude, sweep);
  if (excluded.empty()) {
    co_yield findContactsOfMembers(combined, excluded, sweep, found);
    co_return;
  }
  // An aircraft at the roof or the floor of an excluded zone touches what is left there, if anything is.
  for (const double rise : {-4 * kVerticalSlack, 4 * kVerticalSlack}) {
    Segment segment = sweep.segment();
    for (Fix* fix : {&segment.from, &segment.to}) {
      fix->position.height += rise;
      fix->given += rise;
    }
    const Sweep nudged(segment, sweep.reach());
    co_yield findContactsOfMembers(combined, excluded, nudged, found);
  }

  // What a corridor or a list of cells leaves out is known by the cells of level 8, which are a metre across.
  const auto isPrism = [](const Volume* member) { return dynamic_cast<const Prism*>(member) != nullptr; };
  if (found.empty() || std::ranges::all_of(excluded, isPrism)) co_return;
  Intervals byCells;
  co_yield widenToCells(combined, sweep, 8, byCells);
  found = found & byCells;
}

}  // namespace

Steps findContactsWithAny(std::span<const Volume* const> volumes, const Sweep& sweep, Intervals& found) {
  Segment segment = sweep.segment();
  segment.isTimed = false;
  const Sweep timeless(segment, sweep.reach());
  for (const Volume* volume : volumes) {
    Intervals shares;
    if (overlapsAtAnyTurn(volume->extent(), sweep.reach()))
      co_yield findContacts(*volume, timeless, std::nullopt, shares);
    found.add(shares);
    co_yield 20;
  }
}

Steps findContacts(const Volume& volume, const Sweep& sweep, std::optional<int> level, Intervals& found) {
  if (const auto* prism = dynamic_cast<const Prism*>(&volume)) {
    co_yield findPrismContacts(*prism, sweep, found);
  } else if (const auto* corridor = dynamic_cast<const Corridor*>(&volume)) {
    co_yield findCorridorContacts(*corridor, sweep, found);
  } else if (const auto* cells = dynamic_cast<const CellVolume*>(&volume)) {
    // 3D cells can leave gaps in a column, which the tree knows and a search by halves would be slow to find.
    const int cellLevel = cells->extrusion() ? kFinestLevel : std::exchange(level, std::nullopt).value_or(kFinestLevel);
    addCellContacts(*cells, sweep, stepOf(cellLevel), found);
    co_yield 2000;
  } else if (!level) {
    co_yield findCombinedContacts(*asCombined(volume), sweep, found);
  }
  if (level) co_yield widenToCells(volume, sweep, *level, found);
}

}  // namespace bdg
