#include "tiles/box_kernel.h"

namespace bdg {
namespace {

Float4 splat(double value) {
  const auto lane = static_cast<float>(value);
  return Float4{lane, lane, lane, lane};
}

}  // namespace

BoxKernel::BoxKernel(const Instances& out, const Window& window, const Color& color)
    : window_(window),
      origin_(out.origin),
      originHeight_(toPosition(out.origin).height),
      color_(toFloat4(color)),
      matrix_(out.matrices().data()),
      colors_(out.colors().data()) {
  const auto& [step, cells] = window;
  columns_.reserve(static_cast<size_t>(cells.size().x));
  glm::dvec2 west = unitCircle(toDegrees(cells.low.x * step.x));
  for (Int x = cells.low.x; x < cells.high.x; ++x) {
    const glm::dvec2 east = unitCircle(toDegrees((x + 1) * step.x));
    columns_.push_back(Sides::of(west, east));
    west = east;
  }
  layers_.reserve(static_cast<size_t>(cells.size().z));
  for (Int z = cells.low.z; z < cells.high.z; ++z) layers_.push_back(layerBetween(z * step.z, (z + 1) * step.z));
}

BoxKernel::Row BoxKernel::rowBetween(Int south, Int north) const {
  const Parallel first(toDegrees(south));
  const Parallel second(toDegrees(north));
  return {Sides::of(first.at(originHeight_), second.at(originHeight_)), Sides::of(first.normal, second.normal)};
}

BoxKernel::Layer BoxKernel::layerBetween(Int bottom, Int top) const {
  const double low = toHeight(bottom);
  const double high = toHeight(top);
  return {splat((low + high) / 2 - originHeight_), splat(high - low)};
}

void BoxKernel::writeColumns(std::span<const Sides> columns, const Row& row, std::span<const Layer> layers) {
  Matrix* matrix = matrix_;
  Float4* colors = colors_;
  const Float4 color = color_;
  for (const Sides& column : columns) {
    const Float4 east = toFloat4(Vec3(row.place.mean.x * column.difference, 0));
    const Float4 eastPerMetre = toFloat4(Vec3(row.normal.mean.x * column.difference, 0));
    const Float4 north = toFloat4(revolve(row.place.difference, column.mean));
    const Float4 northPerMetre = toFloat4(revolve(row.normal.difference, column.mean));
    const Float4 up = toFloat4(revolve(row.normal.mean, column.mean));
    const Float4 centre = toFloat4(revolve(row.place.mean, column.mean) - origin_, 1);
    for (const Layer& layer : layers) {
      const Float4 height = layer.middle;
      *matrix++ = {east + height * eastPerMetre, north + height * northPerMetre, layer.thickness * up,
                   centre + height * up};
      *colors++ = color;
    }
  }
  matrix_ = matrix;
  colors_ = colors;
}

void BoxKernel::write(const Span& span) {
  const Int3& low = window_.cells.low;
  writeColumns(std::span(columns_).subspan(span.x0 - low.x, span.x1 - span.x0),
               rowBetween(span.y * window_.step.y, (span.y + 1) * window_.step.y),
               std::span(layers_).subspan(span.z0 - low.z, span.z1 - span.z0));
}

void BoxKernel::writeTrimmed(const Box& box) {
  const Int step = window_.step.z;
  trimmedLayers_.clear();
  for (Int z = floorDiv(box.low.z, step); z * step < box.high.z; ++z) {
    const Int bottom = std::max(z * step, box.low.z);
    const Int top = std::min((z + 1) * step, box.high.z);
    trimmedLayers_.push_back(top - bottom == step ? layers_[z - window_.cells.low.z] : layerBetween(bottom, top));
  }
  const Sides column = Sides::of(unitCircle(toDegrees(box.low.x)), unitCircle(toDegrees(box.high.x)));
  writeColumns({&column, 1}, rowBetween(box.low.y, box.high.y), trimmedLayers_);
}

Box boundsOf(const Spans& spans) {
  Box bounds = spans.front().cells();
  for (const Span& span : spans) bounds = bounds | span.cells();
  return bounds;
}

Instances wholeCells(const Spans& spans, const Int3& step, const Color& color) {
  if (spans.empty()) return {};
  Int count = 0;
  for (const Span& span : spans) count += span.count();
  const Window window{step, boundsOf(spans)};
  Instances instances = Instances::allocate(Shape::Box, count, middleOf(window.cells * step));
  BoxKernel kernel(instances, window, color);
  for (const Span& span : spans) kernel.write(span);
  return instances;
}

}  // namespace bdg
