// Compiled for speed.

#include "volume/prism.h"

#include <utility>

#include "polygon/scanline.h"

namespace bdg {

Spans Prism::cover(const Window& window, Containment containment) const {
  const Box box = bounds();
  const Window within{window.step, window.cells & box.cells(window.step)};
  if (box.empty() || within.cells.empty()) return {};
  Spans columns;
  for (const Run& run : scanColumns(*outline(), within, containment)) columns.push_back({run.y, run.x0, run.x1});
  return extrusion_.cover(columns, within, containment, role());
}

std::optional<Part> Prism::footprintIn(const Box& box) const {
  const auto isInside = [&](const Box& edgeless) { return outline()->covers(Rect::under(edgeless).centre()); };
  const std::optional<Box> edges = outline()->edgesIn(box);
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
  const Box within = box & bounds();
  const std::optional<Part> part = within.empty() ? std::nullopt : footprintIn(within);
  return part ? extrusion_.trim(*part) : std::nullopt;
}

bool Prism::contains(double lon, double lat, std::optional<double> height) const {
  // Limits that are level are the quicker test. Others must not ask for ground that is not under the zone.
  if (limits().isLevel() && !extrusion_.holdsLevel(height)) return false;
  const Outline& shape = *outline();
  Point point(toUnits(lon), toUnits(lat));
  if (point.x < shape.bounds().low.x) point.x += kUnitsPerTurn;
  if (point.x - kUnitsPerTurn >= shape.bounds().low.x) point.x -= kUnitsPerTurn;
  // Only an outline that goes all round the Earth can hold the point at a second turn.
  for (; point.x <= shape.bounds().high.x; point.x += kUnitsPerTurn) {
    if (shape.covers(point) && (limits().isLevel() || extrusion_.holds(point, height, role()))) return true;
  }
  return false;
}

void Prism::forEachExtrusion(const Box& /*area*/, const std::function<void(const Extrusion&)>& visit) const {
  if (!limits().isLevel()) visit(extrusion_);
}

VolumeRef Prism::on(const SurfacesRef& frozen) const { return std::make_shared<Prism>(extrusion_.on(frozen), role()); }

void Prism::write(ByteWriter& out) const {
  extrusion_.write(out);
  out.write(role());
}

VolumeRef Prism::read(ByteReader& in) {
  Extrusion extrusion = Extrusion::read(in);
  return std::make_shared<Prism>(std::move(extrusion), in.read<Role>());
}

}  // namespace bdg
