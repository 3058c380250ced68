#pragma once

#include <bit>

#include "polygon/outline.h"

namespace bdg {

/// The columns that a small outline overlaps, such as a building's, as a bit each. It takes four edges at a time
/// through the rows, without a branch, and so is far faster than the scanline, with which it agrees.
class SmallScan {
 public:
  static constexpr Int kMostAcross = 30;

  /// `cells` hold the outline's bounds. Returns false if they are too many, or if the outline comes so near a line of
  /// the lattice that only exact arithmetic can tell its side.
  bool scan(const Outline& outline, const Int3& step, const Box& cells) {
    if (cells.size().x > kMostAcross || cells.size().y > kMostAcross) return false;
    const Point origin = Point(cells.low * step) * kUnitsPerTick;
    const glm::dvec2 scale = 1.0 / glm::dvec2(Point(step) * kUnitsPerTick);
    size_t count = 0;
    const auto add = [&](const glm::vec2& from, const glm::vec2& to) {
      Edges& four = edges_[count / 4];
      const size_t lane = count++ % 4;
      four.fromX[lane] = from.x;
      four.fromY[lane] = from.y;
      four.toX[lane] = to.x;
      four.toY[lane] = to.y;
    };
    glm::vec2 end;
    outline.searchEdges([&](const Rect& /*bounds*/) { return count <= kMostEdges; },
                        [&](const Point& from, const Point& to) {
                          end = glm::dvec2(to - origin) * scale;
                          add(glm::dvec2(from - origin) * scale, end);
                        });
    if (count == 0 || count > kMostEdges) return false;
    const size_t groups = (count + 3) / 4;
    for (int spare = 0; spare < 3; ++spare) add(end, end);

    Int4 doubts{};
    for (Edges& four : std::span(edges_).first(groups)) doubts |= four.start();
    uint32_t inside = 0;
    for (int32_t y = 0; y < cells.size().y; ++y) {
      Int4 crossed{}, toggles{};
      for (Edges& four : std::span(edges_).first(groups)) doubts |= four.pass(static_cast<float>(y), crossed, toggles);
      // A column that no edge crosses is inside if its south side is.
      rows_[y] = anyOf(crossed) | inside;
      inside = toggles[0] ^ toggles[1] ^ toggles[2] ^ toggles[3];
    }
    return anyOf(doubts) == 0;
  }

  /// Both rows and bits count from the corner of the cells.
  [[nodiscard]] uint32_t row(size_t y) const { return rows_[y]; }

 private:
  using Float4 = float __attribute__((vector_size(16)));
  using Int4 = int32_t __attribute__((vector_size(16)));

  static constexpr size_t kMostEdges = 256;
  static constexpr float kHair = 1e-5F;  ///< In cells. A float below 32 is right to a tenth of it.

  static uint32_t anyOf(Int4 bits) { return bits[0] | bits[1] | bits[2] | bits[3]; }
  static Float4 absOf(Float4 value) { return Float4(Int4(value) & 0x7FFFFFFF); }
  /// The nearest whole number is the low bits of a sum with this.
  static constexpr float kRounder = 0x1.8p23F;
  static Int4 isNearLine(Float4 value, Float4 hair) { return absOf(value + kRounder - kRounder - value) <= hair; }
  /// That of the column which holds `x`: a power of two is a float with nothing but an exponent.
  static Int4 bitAt(Float4 x) {
    return __builtin_convertvector(
        Float4(((Int4((x > 0.5F ? x : Float4{} + 0.5F) - 0.5F + kRounder) & 31) + 127) << 23), Int4);
  }

  /// Four, in cells. Both functions return those that are in doubt.
  struct Edges {
    /// Turns them all northward.
    Int4 start() {
      const Int4 falls = fromY > toY;
      const Edges given = *this;
      fromX = falls ? given.toX : given.fromX;
      fromY = falls ? given.toY : given.fromY;
      toX = falls ? given.fromX : given.toX;
      toY = falls ? given.fromY : given.toY;
      run = (toX - fromX) / (toY - fromY + 1e-20F);
      reached = bitAt(fromX);
      return isNearLine(given.toX, Float4{} + kHair) | isNearLine(given.toY, Float4{} + kHair);
    }

    /// Notes the columns that they cross in row `y`, and those east of where they leave it to the north.
    Int4 pass(float y, Int4& crossed, Int4& toggles) {
      const Int4 isIn = (fromY < y + 1) & (toY > y);
      const Int4 leaves = isIn & (toY > y + 1);
      const Float4 x = leaves ? fromX + (y + 1 - fromY) * run : toX;
      const Int4 bit = bitAt(x);
      const Int4 east = bit > reached ? bit : reached;
      crossed |= (east | (east - (bit > reached ? reached : bit))) & isIn;
      toggles ^= -bit & leaves;
      reached = isIn ? bit : reached;
      return leaves & isNearLine(x, kHair + kHair * absOf(run));
    }

    Float4 fromX, fromY, toX, toY, run;
    Int4 reached;
  };

  std::array<Edges, kMostEdges / 4 + 2> edges_;
  std::array<uint32_t, kMostAcross> rows_;
};

}  // namespace bdg
