#include "cover/prism.h"

#include <utility>

#include "cover/scanline.h"

namespace bdg {

Prism::Prism(std::shared_ptr<const Outline> outline, Limits limits, double ceiling)
    : outline_(std::move(outline)), limits_(std::move(limits)), ceiling_(ceiling) {
  const Rect& footprint = outline_->rings().bounds;
  const HeightRange range = limits_.over(footprint.toTicks(0, 1)).somewhere;
  const Layers ticks = layersOf(capped(range), 1, Containment::Overlap);
  bounds_ = extent_ = footprint.toTicks(ticks.low, ticks.high);
  bounds_.low.y = std::max(bounds_.low.y, -kPolarCap);
  bounds_.high.y = std::min(bounds_.high.y, kPolarCap);
  if (range.top == kUnlimited) extent_ = footprint.toTicks(heightTick(range.bottom), kHeightLimit);
}

std::pair<Position, Position> Prism::corners() const {
  const auto& [low, high] = outline_->rings().bounds;
  HeightRange range = capped(limits_.over(extent_).somewhere);
  if (range.empty()) range.bottom = range.top = std::isfinite(range.bottom) ? range.bottom : 0;
  return {{unitsToDegrees(low.x), unitsToDegrees(low.y), range.bottom},
          {unitsToDegrees(high.x), unitsToDegrees(high.y), range.top}};
}

HeightRange Prism::rangeOf(const Box& column, Containment containment) const {
  if (containment == Containment::Center) {
    const Int3 centre = floorDiv(column.low + column.high, Int3(2));
    return limits_.at(centre.x, centre.y);
  }
  const Limits::Spread spread = limits_.over(column);
  return containment == Containment::Inside ? spread.everywhere : spread.somewhere;
}

Spans Prism::cover(const Window& window, Containment containment) const {
  const Int3& step = window.step;
  const Box cells = window.cells & bounds_.cells(step);
  if (bounds_.empty() || cells.empty()) return {};

  Spans spans;
  HeightRange lastRange;
  Layers layers;
  for (const Run& run : scanColumns(*outline_, {step, cells}, containment)) {
    for (Int x = run.x0, end = 0; x < run.x1; x = end) {
      end = std::clamp(floorDiv(limits_.nextChange(x * step.x, 0), step.x), x + 1, run.x1);
      const HeightRange range = rangeOf(Box{{x, run.y, 0}, {x + 1, run.y + 1, 1}} * step, containment);
      if (std::exchange(lastRange, range) != range) layers = layersOf(capped(range), step.z, containment);

      const Span span{run.y, x, end, std::max(layers.low, cells.low.z), std::min(layers.high, cells.high.z)};
      if (span.z0 >= span.z1) continue;
      if (!spans.empty() && spans.back() == Span{span.y, spans.back().x0, x, span.z0, span.z1}) {
        spans.back().x1 = end;
      } else {
        spans.push_back(span);
      }
    }
  }
  return spans;
}

std::optional<Part> Prism::footprintIn(const Box& box) const {
  const auto isInside = [&](const Box& edgeless) { return outline_->contains(Rect::under(edgeless).centre()); };
  const std::optional<Box> edges = outline_->edgesIn(box);
  if (!edges) return isInside(box) ? std::optional(Part{box, true}) : std::nullopt;

  // The four strips around the edges are each wholly inside or wholly outside.
  Box found = *edges;
  for (const int axis : {0, 1}) {
    Box before = box;
    Box after = box;
    before.high[axis] = edges->low[axis];
    after.low[axis] = edges->high[axis];
    for (const Box& strip : {before, after}) {
      if (!strip.empty() && !found.contains(strip) && isInside(strip)) found = found | strip;
    }
  }
  return found.empty() ? std::nullopt : std::optional(Part{found, false});
}

std::optional<Part> Prism::partIn(const Box& box) const {
  const Box within = box & bounds_;
  std::optional<Part> part = within.empty() ? std::nullopt : footprintIn(within);
  if (!part) return std::nullopt;

  Box& bounds = part->bounds;
  const Limits::Spread spread = limits_.over(bounds);
  const Layers somewhere = layersOf(capped(spread.somewhere), 1, Containment::Overlap);
  bounds.low.z = std::max(bounds.low.z, somewhere.low);
  bounds.high.z = std::min(bounds.high.z, somewhere.high);
  if (bounds.empty()) return std::nullopt;
  if (part->isSolid && spread.everywhere != spread.somewhere) {
    const Layers everywhere = layersOf(capped(spread.everywhere), 1, Containment::Overlap);
    part->isSolid = everywhere.low <= bounds.low.z && everywhere.high >= bounds.high.z;
  }
  return part;
}

bool Prism::contains(double lon, double lat, std::optional<double> height) const {
  for (const Int turns : {0, 1, -1}) {
    const Point point(toUnits(lon) + turns * kFullTurn * kUnitsPerTick, toUnits(lat));
    const Rect spot{point, point};
    if (!outline_->rings().bounds.contains(spot)) continue;

    const HeightRange range = limits_.over(spot.grown(1).toTicks(0, 1)).somewhere;
    if (range.empty() || (height && (*height < range.bottom || *height > range.top))) continue;
    Detail detail = outline_->detailIn(spot);
    const auto passesThrough = [&](const Edge& edge) { return sideOf(edge.from, edge.to, point) == 0; };
    if (detail.contains(point) || std::ranges::any_of(detail.edges, passesThrough)) return true;
  }
  return false;
}

void Prism::write(ByteWriter& out) const {
  const Rings& rings = outline_->rings();
  out.write(VolumeKind::Prism);
  out.write(rings.points);
  out.write(rings.rings);
  out.write(rings.bounds);
  limits_.write(out);
  out.write(ceiling_);
}

VolumeRef Prism::read(ByteReader& in) {
  auto outline = std::make_shared<Outline>(Rings{in.readVector<Point>(), in.readVector<Ring>(), in.read<Rect>()});
  Limits limits = Limits::read(in);
  return std::make_shared<Prism>(std::move(outline), std::move(limits), in.read<double>());
}

}  // namespace bdg
