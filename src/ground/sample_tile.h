#pragma once

#include <optional>
#include <span>

#include "base/bytes.h"
#include "code/lattice.h"
#include "ground/square.h"

namespace bdg {

/// What is said of a surface where nothing is known.
inline constexpr Interval kUnknown{-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};

inline bool isKnown(const Interval& heights) { return heights.high != kUnknown.high; }

/// An area is a box whose heights play no part. This gives it those of a tile's box.
inline Box flattened(const Box& box) { return {{box.low.x, box.low.y, 0}, {box.high.x, box.high.y, 1}}; }

/// A square of the lattice, 2^`bits` ticks across, that starts at a multiple of that.
struct TileKey {
  Int x = 0, y = 0;
  int bits = 0;

  static TileKey at(Int x, Int y, int bits) { return {x >> bits << bits, y >> bits << bits, bits}; }

  bool operator==(const TileKey&) const = default;

  [[nodiscard]] Int size() const { return Int{1} << bits; }
  [[nodiscard]] Box box() const { return {{x, y, 0}, {x + size(), y + size(), 1}}; }

  [[nodiscard]] bool overlaps(const Box& area) const {
    return area.low.x < x + size() && area.high.x > x && area.low.y < y + size() && area.high.y > y;
  }
  [[nodiscard]] bool isWithin(const Box& area) const {
    return area.low.x <= x && area.high.x >= x + size() && area.low.y <= y && area.high.y >= y + size();
  }
  [[nodiscard]] bool contains(const Box& area) const {
    return area.low.x >= x && area.high.x <= x + size() && area.low.y >= y && area.high.y <= y + size();
  }

  /// Quarters are numbered row by row from the south-west.
  [[nodiscard]] TileKey quarter(size_t index) const {
    return {x + (Int(index & 1) << (bits - 1)), y + (Int(index >> 1) << (bits - 1)), bits - 1};
  }
  [[nodiscard]] size_t quarterAt(Int atX, Int atY) const {
    return static_cast<size_t>((atX - x) >> (bits - 1) | (atY - y) >> (bits - 1) << 1);
  }
};

/// The tiles of one size that an area reaches into, row by row.
void forEachTile(const Box& area, int bits, auto&& visit) {
  const TileKey first = TileKey::at(area.low.x, area.low.y, bits);
  for (Int y = first.y; y < area.high.y; y += first.size()) {
    for (Int x = first.x; x < area.high.x; x += first.size()) visit(TileKey{x, y, bits});
  }
}

/// A value that cannot be right is kept for the message, scaled so that no height is like it.
inline constexpr double kVoidScale = 0x1p64;
inline bool isVoid(double sample) { return !(std::abs(sample) < 1e9); }

/// The samples of one tile of a surface, in metres above the ellipsoid, and a pyramid of their lowest and highest.
class SampleTile {
 public:
  static constexpr int kBits = 5;
  static constexpr int kSquares = 1 << kBits;
  /// One more sample on each side shows how the surface bends at the tile's edge.
  static constexpr int kSide = kSquares + 3;
  /// The pyramid's smallest blocks are 2^this squares across.
  static constexpr int kBlockBits = 2;

  /// `kSide`² samples, row by row from the south-west.
  SampleTile(const TileKey& key, std::vector<float> samples);

  [[nodiscard]] const TileKey& key() const { return key_; }
  [[nodiscard]] Int spacing() const { return key_.size() / kSquares; }
  /// A level tile keeps one sample.
  [[nodiscard]] bool isLevel() const { return pyramid_.empty(); }
  [[nodiscard]] bool hasVoid() const { return !isKnown(range_); }

  /// From −1 to `kSquares` + 1 along each axis.
  [[nodiscard]] float sample(Int column, Int row) const {
    return samples_[isLevel() ? 0 : static_cast<size_t>((row + 1) * kSide + column + 1)];
  }

  // The heights that the surface may have, by ticks within the tile. They are `kUnknown` next to a void.
  [[nodiscard]] const Interval& range() const { return range_; }
  [[nodiscard]] Interval at(glm::dvec2 place) const;
  [[nodiscard]] Interval over(const Box& area) const;

  /// The place of a void sample that the surface over an area depends on, and in `z` what the model gave there.
  [[nodiscard]] std::optional<glm::dvec3> voidIn(const Box& area) const;

  /// Without the samples, it still answers exactly for areas made of whole blocks.
  void write(ByteWriter& out, bool withSamples) const;
  explicit SampleTile(ByteReader& in);

 private:
  struct Range {
    float low, high;

    Range operator|(const Range& other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
  };
  static Range rounded(const Interval& heights);
  [[nodiscard]] Interval widened(const Range& range) const { return Interval{range.low, range.high}.grown(slack_); }

  [[nodiscard]] std::optional<Square> squareAt(Int column, Int row) const;
  [[nodiscard]] Range overSquares(const Box& area) const;
  [[nodiscard]] Range overBlock(size_t node, const TileKey& block, const Box& area) const;
  Range buildBlock(size_t node, const TileKey& block);

  TileKey key_;
  std::vector<float> samples_;
  std::vector<Range> pyramid_;  ///< The quarters of node n are 4n + 1 to 4n + 4.
  double slack_ = 0;            ///< More than rounding to floats can take away.
  Interval range_ = kUnknown;
};

}  // namespace bdg
