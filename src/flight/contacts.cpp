#include "flight/contacts.h"

#include <utility>

#include "cells/cell_volume.h"
#include "flight/cell_search.h"
#include "flight/corridor.h"
#include "volume/prism.h"

namespace bdg {
namespace {

constexpr int kFallbackLevel = 8;

/// A patch is as fine as a surface gets. Under a wide aircraft, a small share of its width will do.
bool isFineEnough(const Limits& limits, const Sweep& sweep, const Box& box) {
  Int patch = kFullTurn;
  limits.forEachSurface([&](const HeightField& surface) { patch = std::min(patch, surface.patchSize()); });
  const Int across = std::max(box.size().x, box.size().y);
  return across <= patch || nominalMetres(across) < sweep.segment().margins.horizontal / 64;
}

/// Adds those of the shares `among` at which the aircraft is between the limits over a box's footprint.
/// `prism`, if there is one, tells which parts of the box count.
void addContacts(const Limits& limits, const Prism* prism, const Sweep& sweep, const Box& box, const Intervals& among,
                 Intervals& found) {
  const auto [somewhere, everywhere] = limits.over(box);
  if (somewhere.empty()) return;
  const Interval level = sweep.between(somewhere.bottom, somewhere.top);
  const Intervals shares = among & Intervals(level.empty() ? level : level & sweep.over(box));
  if (found.covers(shares)) return;
  if (prism != nullptr && !limits.isLevel()) {
    const std::optional<Part> part = prism->footprintIn({box.low - Int{1}, box.high + Int{1}});
    if (!part) return;
    if (part->isSolid) prism = nullptr;
  }
  if (limits.isLevel() || isFineEnough(limits, sweep, box) ||
      (!everywhere.empty() && Intervals(sweep.between(everywhere.bottom, everywhere.top)).covers(shares))) {
    return found.add(shares);
  }
  const auto [first, second] = halvesOf(box);
  addContacts(limits, prism, sweep, first, shares, found);
  addContacts(limits, prism, sweep, second, shares, found);
}

Intervals whileOver(const Prism& prism, const Sweep& sweep) {
  const Outline& outline = *prism.outline();
  Intervals nearEdges;
  forEachTurn(sweep.reach(), prism.extent(), [&](const Box& reach) {
    const Rect window = Rect::under(reach);
    for (const Edge& edge : outline.edgesNear(window).edges) sweep.addOver(edge.from, edge.to, window, nearEdges);
  });

  // From one edge to the next, the aircraft stays inside or stays outside.
  Intervals found = nearEdges;
  const auto addIfInside = [&](double from, double to) {
    if (from == to) return;
    const Position middle = sweep.segment().at((from + to) / 2).position;
    for (const Point& point : turnsOf(middle.lon, middle.lat)) {
      if (outline.bounds().contains({point, point}) && outline.covers(point)) found.add({from, to});
    }
  };
  double last = 0;
  for (const Interval& near : nearEdges) addIfInside(std::exchange(last, near.high), near.low);
  addIfInside(last, 1);
  return found;
}

Intervals prismContacts(const Prism& prism, const Sweep& sweep) {
  const Intervals over = whileOver(prism, sweep);
  const Box extent = prism.extent();
  Intervals found;
  forEachTurn(sweep.reach(), extent, [&](const Box& reach) {
    if (!over.empty() && reach.overlaps(extent))
      addContacts(prism.limits(), &prism, sweep, reach & extent, over, found);
  });
  return found;
}

Intervals cellContacts(const CellVolume& volume, const Sweep& sweep, std::optional<int> level) {
  const std::optional<Extrusion>& extrusion = volume.extrusion();
  // 3D cells can leave gaps in a column, which the tree knows and a search by halves would be slow to find.
  const Int3& step = stepOf(level && !extrusion ? *level : kFinestLevel);
  Intervals found;
  forEachTurn(sweep.reach().roundedOut(step), volume.extent(), [&](const Box& reach) {
    volume.tree().walk(reach, [&](const auto& cell) {
      const Box box = cell.bounds.roundedOut(step);
      const Intervals shares(sweep.through(box));
      if (found.covers(shares)) return false;
      if (!cell.isSolid && box.size() != step) return true;
      if (extrusion) {
        addContacts(extrusion->limits(), nullptr, sweep, box & reach, shares, found);
      } else {
        found.add(shares);
      }
      return false;
    });
  });
  return level && extrusion ? widenToCells(volume, sweep, *level, found) : found;
}

}  // namespace

Intervals contactsWith(const Volume& volume, const Sweep& sweep, std::optional<int> level) {
  if (const auto* cells = dynamic_cast<const CellVolume*>(&volume)) return cellContacts(*cells, sweep, level);
  Intervals exact;
  if (const auto* prism = dynamic_cast<const Prism*>(&volume)) {
    exact = prismContacts(*prism, sweep);
  } else if (const auto* corridor = dynamic_cast<const Corridor*>(&volume)) {
    exact = corridor->contacts(sweep);
  } else {
    level = level.value_or(kFallbackLevel);
  }
  return level ? widenToCells(volume, sweep, *level, exact) : exact;
}

}  // namespace bdg
