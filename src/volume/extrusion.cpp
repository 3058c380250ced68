#include "volume/extrusion.h"

#include <utility>

namespace bdg {

Box Extrusion::boundsOver(const Rect& footprint) const {
  const Layers ticks = layersOf(capped(rangeOver(footprint)), 1, Containment::Overlap);
  Box bounds = footprint.toTicks(ticks.low, ticks.high);
  bounds.low.y = std::max(bounds.low.y, -kPolarCap);
  bounds.high.y = std::min(bounds.high.y, kPolarCap);
  return bounds;
}

Box Extrusion::extentOver(const Rect& footprint) const {
  const HeightRange range = rangeOver(footprint);
  if (range.top == kUnlimited) return footprint.toTicks(heightTick(range.bottom), kHeightLimit);
  const Layers ticks = layersOf(range, 1, Containment::Overlap);
  return footprint.toTicks(ticks.low, ticks.high);
}

std::pair<Position, Position> Extrusion::cornersOver(const Rect& footprint) const {
  const auto& [low, high] = footprint;
  HeightRange range = capped(rangeOver(footprint));
  if (range.empty()) range.bottom = range.top = std::isfinite(range.bottom) ? range.bottom : 0;
  return {{unitsToDegrees(low.x), unitsToDegrees(low.y), range.bottom},
          {unitsToDegrees(high.x), unitsToDegrees(high.y), range.top}};
}

HeightRange Extrusion::rangeOf(const Box& column, Containment containment) const {
  if (containment == Containment::Center) {
    const Int3 centre = floorDiv(column.low + column.high, Int3(2));
    return limits_.at(centre.x, centre.y);
  }
  const Limits::Spread spread = limits_.over(column);
  return containment == Containment::Inside ? spread.everywhere : spread.somewhere;
}

Spans Extrusion::cover(const Spans& columns, const Window& window, Containment containment) const {
  const auto& [step, cells] = window;
  Spans spans;
  HeightRange lastRange;
  Layers layers;
  for (const Span& run : columns) {
    for (Int x = run.x0, end = 0; x < run.x1; x = end) {
      end = std::clamp(floorDiv(limits_.nextChange(x * step.x, 0), step.x), x + 1, run.x1);
      const HeightRange range = rangeOf(Box{{x, run.y, 0}, {x + 1, run.y + 1, 1}} * step, containment);
      if (std::exchange(lastRange, range) != range) layers = layersOf(capped(range), step.z, containment);

      const Span span{run.y,           x, end, std::max(layers.low, cells.low.z), std::min(layers.high, cells.high.z),
                      run.paletteIndex};
      if (span.z0 >= span.z1) continue;
      if (!spans.empty() && spans.back() == Span{span.y, spans.back().x0, x, span.z0, span.z1, span.paletteIndex}) {
        spans.back().x1 = end;
      } else {
        spans.push_back(span);
      }
    }
  }
  return spans;
}

std::optional<Part> Extrusion::trim(Part part) const {
  Box& bounds = part.bounds;
  const Limits::Spread spread = limits_.over(bounds);
  const Layers somewhere = layersOf(capped(spread.somewhere), 1, Containment::Overlap);
  bounds.low.z = std::max(bounds.low.z, somewhere.low);
  bounds.high.z = std::min(bounds.high.z, somewhere.high);
  if (bounds.empty()) return std::nullopt;
  if (part.isSolid && spread.everywhere != spread.somewhere) {
    const Layers everywhere = layersOf(capped(spread.everywhere), 1, Containment::Overlap);
    part.isSolid = everywhere.low <= bounds.low.z && everywhere.high >= bounds.high.z;
  }
  return part;
}

bool Extrusion::holds(const Point& point, std::optional<double> height) const {
  const HeightRange range = rangeOver(Rect{point, point}.grown(1));
  return !range.empty() && (!height || (*height >= range.bottom && *height <= range.top));
}

void Extrusion::write(ByteWriter& out) const {
  limits_.write(out);
  out.write(ceiling_);
}

Extrusion Extrusion::read(ByteReader& in) { return {Limits::read(in), in.read<double>()}; }

}  // namespace bdg
