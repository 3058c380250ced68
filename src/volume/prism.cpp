#include "volume/prism.h"

#include <utility>

#include "polygon/scanline.h"

namespace bdg {

Prism::Prism(std::shared_ptr<const Outline> outline, Extrusion extrusion, Role role)
    : Volume(role),
      outline_(std::move(outline)),
      extrusion_(std::move(extrusion)),
      bounds_(extrusion_.boundsOver(outline_->rings().bounds)),
      extent_(extrusion_.extentOver(outline_->rings().bounds)) {}

std::pair<Position, Position> Prism::corners() const { return extrusion_.cornersOver(outline_->rings().bounds); }

Spans Prism::cover(const Window& window, Containment containment) const {
  const Window within{window.step, window.cells & bounds_.cells(window.step)};
  if (bounds_.empty() || within.cells.empty()) return {};
  Spans columns;
  for (const Run& run : scanColumns(*outline_, within, containment)) columns.push_back({run.y, run.x0, run.x1});
  return extrusion_.cover(columns, within, containment);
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
  const std::optional<Part> part = within.empty() ? std::nullopt : footprintIn(within);
  return part ? extrusion_.trim(*part) : std::nullopt;
}

bool Prism::contains(double lon, double lat, std::optional<double> height) const {
  return std::ranges::any_of(turnsOf(lon, lat), [&](const Point& point) {
    const Rect spot{point, point};
    if (!outline_->rings().bounds.contains(spot) || !extrusion_.holds(point, height)) return false;
    WindowEdges detail = outline_->edgesNear(spot);
    const auto passesThrough = [&](const Edge& edge) { return sideOf(edge.from, edge.to, point) == 0; };
    return detail.contains(point) || std::ranges::any_of(detail.edges, passesThrough);
  });
}

void Prism::write(ByteWriter& out) const {
  const Rings& rings = outline_->rings();
  out.write(rings.points);
  out.write(rings.rings);
  out.write(rings.bounds);
  extrusion_.write(out);
  out.write(role());
}

VolumeRef Prism::read(ByteReader& in) {
  auto outline = std::make_shared<Outline>(Rings{in.readVector<Point>(), in.readVector<Ring>(), in.read<Rect>()});
  Extrusion extrusion = Extrusion::read(in);
  return std::make_shared<Prism>(std::move(outline), std::move(extrusion), in.read<Role>());
}

}  // namespace bdg
