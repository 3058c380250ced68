#include "cells/cell_volume.h"

#include "cells/tree_cover.h"
#include "volume/unite.h"

namespace bdg {

CellVolume::CellVolume(std::shared_ptr<const CellTree> tree, std::optional<Extrusion> extrusion)
    : tree_(std::move(tree)), extrusion_(std::move(extrusion)) {}

std::pair<Position, Position> CellVolume::corners() const {
  return extrusion_ ? extrusion_->corners() : Volume::corners();
}

Spans CellVolume::cover(const Window& window, Containment containment) const {
  if (bounds().empty() || !window.cells.overlaps(bounds().cells(window.step))) return {};
  Spans spans = coverOf(*tree_, window, containment);
  if (extrusion_) return extrusion_->cover(spans, window, containment);
  return spans;
}

Spans CellVolume::drawnCells(const Window& window) const {
  Spans spans = drawnCellsOf(*tree_, window);
  if (extrusion_) return extrusion_->cover(spans, window, Containment::Overlap);
  return spans;
}

uint32_t CellVolume::paletteIndexOf(const Cell& cell) const {
  uint32_t paletteIndex = 0;
  tree_->walk(cell.box(), [&](const TreeCell& holder) {
    paletteIndex = holder.level == cell.level ? tree_->paletteIndexOf(holder) : holder.owner;
    return holder.level < cell.level;
  });
  return paletteIndex;
}

std::optional<Part> CellVolume::partIn(const Box& box) const {
  const std::optional<Part> part = partOf(*tree_, box & bounds());
  return part && extrusion_ ? extrusion_->trim(*part) : part;
}

bool CellVolume::contains(double lon, double lat, std::optional<double> height) const {
  const Int tick = height ? heightTick(*height) : 0;
  const Int bottom = !height ? -kHeightLimit : toHeight(tick) == *height ? tick - 1 : tick;
  return std::ranges::any_of(turnsOf(lon, lat), [&](const Point& point) {
    const Box touching = Rect{point, point}.grown(1).toTicks(bottom, height ? tick + 1 : kHeightLimit);
    return partOf(*tree_, touching) && (!extrusion_ || extrusion_->holds(point, height));
  });
}

void CellVolume::forEachExtrusion(const Box& /*area*/, const std::function<void(const Extrusion&)>& visit) const {
  if (extrusion_ && !extrusion_->limits().isLevel()) visit(*extrusion_);
}

VolumeRef CellVolume::on(const SurfacesRef& frozen) const {
  return std::make_shared<CellVolume>(tree_, extrusion_ ? std::optional(extrusion_->on(frozen)) : std::nullopt);
}

void CellVolume::write(ByteWriter& out) const {
  tree_->write(out);
  if (extrusion_) extrusion_->write(out);
}

VolumeRef CellVolume::read(ByteReader& in) {
  const auto tree = std::make_shared<CellTree>(CellTree::read(in));
  return std::make_shared<CellVolume>(tree, tree->hasHeight() ? std::nullopt : std::optional(Extrusion::read(in)));
}

std::shared_ptr<const Outline> outlineAround(const CellTree& tree) {
  constexpr Int kMostAcross = 64;
  const Box bounds = tree.bounds();
  const Int3 step(ceilDiv(std::max(bounds.size().x, bounds.size().y), kMostAcross));
  std::vector<Box> boxes;
  tree.walk(bounds, [&](const TreeCell& cell) {
    const Box columns = flattened(cell.bounds.cells(step));
    const bool isSettled = cell.isSolid || std::max(columns.size().x, columns.size().y) <= 4;
    if (isSettled) boxes.push_back(columns);
    return !isSettled;
  });
  Rings rings{.bounds = Rect::under(bounds)};
  for (const Span& span : unite(std::move(boxes))) {
    const auto [low, high] = Rect::under(span.cells() * step) & rings.bounds;
    const auto first = static_cast<uint32_t>(rings.points.size());
    rings.points.insert(rings.points.end(), {low, {high.x, low.y}, high, {low.x, high.y}, low});
    rings.rings.push_back({first, first + 4, static_cast<uint32_t>(rings.rings.size())});
  }
  return std::make_shared<Outline>(std::move(rings));
}

}  // namespace bdg
