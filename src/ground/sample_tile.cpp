// Compiled for speed.

#include "ground/sample_tile.h"

#include <glm/common.hpp>

namespace bdg {
namespace {

constexpr size_t kPyramidSize = 1 + 4 + 16 + 64;
constexpr float kInfinity = std::numeric_limits<float>::infinity();

}  // namespace

SampleTile::SampleTile(const TileKey& key, std::vector<float> samples) : key_(key), samples_(std::move(samples)) {
  const float first = samples_.front();
  bool isFlat = true;
  float largest = 0;
  for (const float each : samples_) {
    isFlat &= each == first;
    if (!isVoid(each)) largest = std::max(largest, std::abs(each));
  }
  isFlat &= !isVoid(first);
  slack_ = isFlat && first == std::round(first) ? 0 : largest * 0x1p-22;
  if (isFlat) {
    samples_ = std::vector{first};
    range_ = widened({first, first});
  } else {
    pyramid_.resize(kPyramidSize);
    range_ = widened(buildBlock(0, key_));
  }
}

SampleTile::Range SampleTile::rounded(const Interval& heights) {
  return {static_cast<float>(heights.low), static_cast<float>(heights.high)};
}

/// A smooth surface leaves the bilinear patch by half its second difference, times u(1 − u). We allow twice the most
/// that the corners show, and an eighth of the bend the other way, in case it turns between them.
std::optional<Square> SampleTile::squareAt(Int column, Int row) const {
  const float* first = &samples_[static_cast<size_t>((row + 1) * kSide + column + 1)];
  const std::array corners{first, first + 1, first + kSide, first + kSide + 1};
  if (hasVoid() && std::ranges::any_of(corners, [](const float* corner) { return isVoid(*corner); })) return {};

  glm::dvec2 convex(0);
  glm::dvec2 concave(0);
  for (const float* corner : corners) {
    const double twice = 2.0 * *corner;
    for (const int axis : {0, 1}) {
      const int stride = axis == 0 ? 1 : kSide;
      const double bend = twice - corner[-stride] - corner[stride];
      if (isVoid(bend)) continue;
      convex[axis] = std::max(convex[axis], bend);
      concave[axis] = std::max(concave[axis], -bend);
    }
  }
  const double base = *first;
  const double perU = *corners[1] - base;
  const double perV = *corners[2] - base;
  const double twist = *corners[3] - base - perU - perV;
  return Square{{base, perU, perV, twist, convex + concave / 8.0},
                {-base, -perU, -perV, -twist, concave + convex / 8.0}};
}

Interval SampleTile::at(glm::dvec2 place) const {
  if (isLevel()) return range_;
  const glm::dvec2 squares = (place - glm::dvec2(key_.x, key_.y)) / static_cast<double>(spacing());
  const glm::ivec2 index = glm::min(glm::ivec2(squares), kSquares - 1);
  const std::optional<Square> square = squareAt(index.x, index.y);
  return square ? widened(rounded(square->at(squares.x - index.x, squares.y - index.y))) : kUnknown;
}

SampleTile::Range SampleTile::overSquares(const Box& area) const {
  const int bits = key_.bits - kBits;
  const double scale = 1 / static_cast<double>(spacing());
  const glm::i64vec2 low(std::max<Int>(area.low.x - key_.x, 0), std::max<Int>(area.low.y - key_.y, 0));
  const glm::i64vec2 high(std::min(area.high.x - key_.x, key_.size()), std::min(area.high.y - key_.y, key_.size()));
  Range found{kInfinity, -kInfinity};
  for (Int row = low.y >> bits; row << bits < high.y; ++row) {
    for (Int column = low.x >> bits; column << bits < high.x; ++column) {
      const std::optional<Square> square = squareAt(column, row);
      if (!square) return {-kInfinity, kInfinity};
      const glm::dvec2 corner(column, row);
      found = found | rounded(square->over(glm::max(glm::dvec2(low) * scale - corner, 0.0),
                                           glm::min(glm::dvec2(high) * scale - corner, 1.0)));
    }
  }
  return found;
}

SampleTile::Range SampleTile::buildBlock(size_t node, const TileKey& block) {
  if (4 * node + 1 >= kPyramidSize) return pyramid_[node] = overSquares(block.box());
  Range found{kInfinity, -kInfinity};
  for (size_t i = 0; i < 4; ++i) found = found | buildBlock(4 * node + 1 + i, block.quarter(i));
  return pyramid_[node] = found;
}

SampleTile::Range SampleTile::overBlock(size_t node, const TileKey& block, const Box& area) const {
  if (block.isWithin(area)) return pyramid_[node];
  if (4 * node + 1 >= kPyramidSize) return samples_.empty() ? pyramid_[node] : overSquares(area & block.box());
  Range found{kInfinity, -kInfinity};
  for (size_t i = 0; i < 4; ++i) {
    if (const TileKey quarter = block.quarter(i); quarter.overlaps(area)) {
      found = found | overBlock(4 * node + 1 + i, quarter, area);
    }
  }
  return found;
}

Interval SampleTile::over(const Box& area) const {
  if (isLevel()) return range_;
  const bool isSmall = std::max(area.size().x, area.size().y) < spacing() << kBlockBits;
  return widened(isSmall && !samples_.empty() ? overSquares(area) : overBlock(0, key_, area));
}

std::optional<glm::dvec3> SampleTile::voidIn(const Box& area) const {
  const Box squares = ((flattened(area) & key_.box()) + Int3(-key_.x, -key_.y, 0)).cells({spacing(), spacing(), 1});
  for (Int row = squares.low.y; row <= squares.high.y; ++row) {
    for (Int column = squares.low.x; column <= squares.high.x; ++column) {
      if (const float value = sample(column, row); isVoid(value)) {
        return glm::dvec3(key_.x + column * spacing(), key_.y + row * spacing(), value / kVoidScale);
      }
    }
  }
  return std::nullopt;
}

void SampleTile::write(ByteWriter& out, bool withSamples) const {
  out.write(key_);
  out.write(withSamples ? samples_ : std::vector<float>());
  out.write(pyramid_);
  out.write(slack_);
  out.write(range_);
}

SampleTile::SampleTile(ByteReader& in)
    : key_(in.read<TileKey>()),
      samples_(in.readVector<float>()),
      pyramid_(in.readVector<Range>()),
      slack_(in.read<double>()),
      range_(in.read<Interval>()) {}

}  // namespace bdg
