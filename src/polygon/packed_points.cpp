#include "polygon/packed_points.h"

#include <bit>

namespace bdg {
namespace {

/// Exact for any whole number of steps round the Earth, and far quicker than a division.
[[gnu::always_inline]] inline Int stepsIn(Int offset, double inverseStep) {
  constexpr double kRounder = 0x1.8p52;
  return std::bit_cast<Int>(static_cast<double>(offset) * inverseStep + kRounder) - std::bit_cast<Int>(kRounder);
}

double inverseOf(Int step) { return 1 / static_cast<double>(step); }

}  // namespace

void PackedPoints::Layout::admit(std::span<const Point> points) {
  double inverse = inverseOf(kSteps[step_]);
  for (const Point& point : points) {
    for (const Int offset : {point.x - origin_.x, point.y - origin_.y}) {
      while (stepsIn(offset, inverse) * kSteps[step_] != offset) inverse = inverseOf(kSteps[++step_]);
      least_ = std::min(least_, offset);
      most_ = std::max(most_, offset);
    }
  }
}

PackedPoints::PackedPoints(uint32_t size, uint32_t step, uint32_t width)
    : bytes_(new std::byte[size_t{2} * size * width]), size_(size), step_(step), width_(width) {}

PackedPoints::PackedPoints(size_t size, const Layout& layout) {
  const auto fits = [&](Int most) { return layout.least_ >= 0 && layout.most_ <= most * kSteps[layout.step_]; };
  *this = PackedPoints(size, layout.step_, fits(UINT16_MAX) ? 2 : fits(UINT32_MAX) ? 4 : 8);
}

PackedPoints::PackedPoints(std::span<const Point> points, const Point& origin) {
  Layout layout(origin);
  layout.admit(points);
  *this = PackedPoints(points.size(), layout);
  set(0, points, origin);
}

void PackedPoints::set(size_t first, std::span<const Point> points, const Point& origin) {
  withOffsets([&]<class Offset>(Offset* offsets, Int step) {
    const double inverse = inverseOf(step);
    offsets += 2 * first;
    for (const Point& point : points) {
      *offsets++ = static_cast<Offset>(stepsIn(point.x - origin.x, inverse));
      *offsets++ = static_cast<Offset>(stepsIn(point.y - origin.y, inverse));
    }
  });
}

Point PackedPoints::at(size_t index, const Point& origin) const {
  return withOffsets([&](const auto* offsets, Int step) {
    return Point(origin.x + offsets[2 * index] * step, origin.y + offsets[2 * index + 1] * step);
  });
}

std::span<const Point> PackedPoints::unpack(size_t first, const Point& origin, std::span<Point> into) const {
  withOffsets([&, origin](const auto* offsets, Int step) {
    offsets += 2 * first;
    for (Point& point : into) {
      point.x = origin.x + *offsets++ * step;
      point.y = origin.y + *offsets++ * step;
    }
  });
  return into;
}

void PackedPoints::write(ByteWriter& out) const {
  out.write(std::array<uint32_t, 3>{size_, step_, width_});
  out.append(bytes());
}

PackedPoints PackedPoints::read(ByteReader& in) {
  const auto [size, step, width] = in.read<std::array<uint32_t, 3>>();
  PackedPoints points(size, step, width);
  in.take(points.bytes());
  return points;
}

}  // namespace bdg
