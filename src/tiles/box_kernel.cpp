// Compiled for speed.
#include "tiles/box_kernel.h"

#include <algorithm>
#include <utility>

namespace bdg {
namespace {

Float4 splat(double value) {
  const auto lane = static_cast<float>(value);
  return Float4{lane, lane, lane, lane};
}

/// A bulk copy uses the processor's widest stores, which WebAssembly's own SIMD cannot.
void fill(std::span<Float4> out, const Float4& value) {
  constexpr size_t kSeed = 64;
  std::fill_n(out.data(), std::min(kSeed, out.size()), value);
  for (size_t done = kSeed; done < out.size(); done *= 2) {
    std::copy_n(out.data(), std::min(done, out.size() - done), out.data() + done);
  }
}

/// The `unitCircle` of the sum of two angles.
glm::dvec2 turned(glm::dvec2 a, glm::dvec2 b) { return {a.x * b.x - a.y * b.y, a.y * b.x + a.x * b.y}; }

}  // namespace

BoxKernel::BoxKernel(const Instances& out, const Window& window, const Color& color)
    : window_(window), origin_(out.origin), originHeight_(heightOf(out.origin)), matrix_(out.matrices().data()) {
  fill(out.colors(), toFloat4(color));
  const auto& [step, cells] = window;
  const Position first = toPosition(cells.low * step);
  const Position stride = toPosition(step);

  // Each line follows from the last. A thousand steps gather an error of about a micrometre.
  columns_.resize(static_cast<size_t>(cells.size().x));
  const glm::dvec2 eastward = unitCircle(stride.lon);
  for (glm::dvec2 west = unitCircle(first.lon); Column& column : columns_) {
    const glm::dvec2 east = turned(west, eastward);
    column = columnBetween(std::exchange(west, east), east);
  }
  rows_.resize(static_cast<size_t>(cells.size().y));
  const glm::dvec2 northward = unitCircle(stride.lat);
  for (Parallel south(first.lat); Row& row : rows_) {
    const Parallel north(turned(south.normal, northward));
    row = rowBetween(std::exchange(south, north), north);
  }
  layers_.resize(static_cast<size_t>(cells.size().z));
  const double growth = stride.height / kEquatorialRadius;
  for (double bottom = first.height; Layer& layer : layers_) {
    const double top = bottom * (1 + growth) + stride.height;
    layer = layerBetween(std::exchange(bottom, top), top);
  }
}

BoxKernel::Row BoxKernel::rowBetween(const Parallel& south, const Parallel& north) const {
  return {Sides::of(south.at(originHeight_), north.at(originHeight_)), Sides::of(south.normal, north.normal)};
}

BoxKernel::Layer BoxKernel::layerBetween(double bottom, double top) const {
  return {splat((bottom + top) / 2 - originHeight_), splat(top - bottom)};
}

BoxKernel::Column BoxKernel::columnBetween(glm::dvec2 west, glm::dvec2 east) {
  const Sides sides = Sides::of(west, east);
  return {toFloat4(Vec3(sides.mean, 1)), toFloat4(Vec3(sides.difference, 0)), sides.mean};
}

void BoxKernel::writeColumns(std::span<const Column> columns, const Row& row, std::span<const Layer> layers) {
  // Times a column's `turn`, such a vector is revolved to that column's meridian.
  const auto spread = [](glm::dvec2 inPlane) { return toFloat4(Vec3(inPlane.x, inPlane.x, inPlane.y)); };
  const Float4 place = spread(row.place.mean);
  const Float4 normal = spread(row.normal.mean);
  const Float4 placeStep = spread(row.place.difference);
  const Float4 normalStep = spread(row.normal.difference);

  Matrix* matrix = matrix_;
  for (const Column& column : columns) {
    const Float4 east = place * column.width;
    const Float4 eastPerMetre = normal * column.width;
    const Float4 north = placeStep * column.turn;
    const Float4 northPerMetre = normalStep * column.turn;
    const Float4 up = normal * column.turn;
    const Float4 centre = toFloat4(revolve(row.place.mean, column.meridian) - origin_, 1);
#pragma GCC unroll 4
    for (const Layer& layer : layers) {
      const Float4 height = layer.middle;
      *matrix++ = {east + height * eastPerMetre, north + height * northPerMetre, layer.thickness * up,
                   centre + height * up};
    }
  }
  matrix_ = matrix;
}

void BoxKernel::write(const Span& span) {
  const Int3& low = window_.cells.low;
  writeColumns(std::span(columns_).subspan(span.x0 - low.x, span.x1 - span.x0), rows_[span.y - low.y],
               std::span(layers_).subspan(span.z0 - low.z, span.z1 - span.z0));
}

void BoxKernel::writeTrimmed(const Box& box, bool liftsTop) {
  const Int step = window_.step.z;
  trimmedLayers_.clear();
  for (Int z = floorDiv(box.low.z, step); z * step < box.high.z; ++z) {
    const Int bottom = std::max(z * step, box.low.z);
    const Int top = std::min((z + 1) * step, box.high.z);
    const double lift = liftsTop && top < (z + 1) * step ? liftFor(box.size()) : 0;
    trimmedLayers_.push_back(top - bottom == step ? layers_[z - window_.cells.low.z]
                                                  : layerBetween(toHeight(bottom), toHeight(top) + lift));
  }
  writeColumn(box, trimmedLayers_);
}

void BoxKernel::write(const Box& box) {
  const Layer layer = layerBetween(toHeight(box.low.z), toHeight(box.high.z) + liftFor(box.size()));
  writeColumn(box, {&layer, 1});
}

void BoxKernel::writeColumn(const Box& footprint, std::span<const Layer> layers) {
  const auto& [low, high] = footprint;
  const Column column = columnBetween(unitCircle(toDegrees(low.x)), unitCircle(toDegrees(high.x)));
  writeColumns({&column, 1}, rowBetween(Parallel(toDegrees(low.y)), Parallel(toDegrees(high.y))), layers);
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
