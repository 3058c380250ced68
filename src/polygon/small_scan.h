#pragma once

#include <bit>

#include "polygon/outline.h"

namespace bdg {

/// The columns that a small outline overlaps, such as a building's, as a bit each. It allocates and sorts nothing, and
/// so is far faster than the scanline, with which it agrees.
class SmallScan {
 public:
  static constexpr Int kMostAcross = 31;

  /// `cells` are those of the outline's bounds. Returns false if they are too many, or if the outline comes so near a
  /// line of the lattice that only exact arithmetic can tell its side.
  bool scan(const Outline& outline, const Int3& step, const Box& cells) {
    if (cells.size().x > kMostAcross || cells.size().y > kMostAcross) return false;
    const auto rows = static_cast<size_t>(cells.size().y);
    std::fill_n(crossed_.begin(), rows, 0);
    std::fill_n(inside_.begin(), rows, 0);
    const Point origin = Point(cells.low * step) * kUnitsPerTick;
    const glm::dvec2 scale = 1.0 / glm::dvec2(Point(step) * kUnitsPerTick);
    int edges = 0;
    nearest_ = 0;
    outline.searchEdges([&](const Rect& /*bounds*/) { return edges <= kMostEdges; },
                        [&](const Point& from, const Point& to) {
                          ++edges;
                          addEdge(glm::dvec2(from - origin) * scale, glm::dvec2(to - origin) * scale);
                        });
    return edges <= kMostEdges && nearest_ < 0.5 - kHair;
  }

  /// Both rows and bits count from the corner of the cells.
  [[nodiscard]] uint32_t row(size_t y) const { return crossed_[y] | inside_[y]; }

 private:
  static constexpr int kMostEdges = 256;
  static constexpr double kHair = 1e-5;  ///< In cells.

  /// It is from 0 to `kMostAcross`.
  uint32_t cellOf(double value) {
    const double whole = std::floor(value);
    nearest_ = std::max(nearest_, std::abs(value - whole - 0.5));
    return static_cast<uint32_t>(std::bit_cast<uint64_t>(whole + 0x1p52)) % (kMostAcross + 1);
  }

  void cross(uint32_t y, uint32_t a, uint32_t b) { crossed_[y] |= (2U << std::max(a, b)) - (1U << std::min(a, b)); }

  /// A column that no edge crosses is inside if its south side is.
  void addEdge(glm::dvec2 from, glm::dvec2 to) {
    if (from.y > to.y) std::swap(from, to);
    const double run = (to.x - from.x) / (to.y - from.y);
    uint32_t x = cellOf(from.x);
    uint32_t y = cellOf(from.y);
    for (const uint32_t last = cellOf(to.y); y < last; ++y) {
      const uint32_t next = cellOf(from.x + (y + 1 - from.y) * run);
      cross(y, std::exchange(x, next), next);
      inside_[y + 1] ^= ~0U << next;
    }
    cross(y, x, cellOf(to.x));
  }

  std::array<uint32_t, kMostAcross + 1> crossed_{}, inside_{};
  double nearest_ = 0;  ///< To a line, from the middle of a cell.
};

}  // namespace bdg
