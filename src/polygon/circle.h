#pragma once

#include <array>
#include <optional>

#include "polygon/footprint.h"
#include "polygon/plane.h"

namespace bdg {

/// A polygon that follows a circle on the ellipsoid to within 7 cm, and stores none of its hundreds of vertices.
/// Their offsets from the centre are a short Fourier series in the azimuth.
class Circle {
 public:
  /// None if the circle is too near a pole, for its size, for so short a series.
  static std::optional<Circle> around(const Point& centre, double radius, Bias bias);

  /// They run anticlockwise from the north, and the last is the first again.
  [[nodiscard]] Point vertex(uint32_t index) const;
  [[nodiscard]] Rect bounds() const;

  /// As `Outline::searchChains`. Between the vertices that are farthest out, the ends of a chain are its bounds.
  void search(auto&& enter, auto&& edge) const {
    struct Corner {
      uint32_t index;
      Point point;
    };
    std::array<Corner, 16> ahead;
    size_t size = 0;
    for (const uint32_t index : {sides_, sides_ - west_, sides_ / 2, west_}) ahead[size++] = {index, vertex(index)};
    for (Corner from{0, ahead[0].point}; size > 0;) {
      const Corner& to = ahead[size - 1];
      if (enter(Rect::around(from.point, to.point), from.point, to.point)) {
        if (const uint32_t middle = (from.index + to.index) / 2; middle != from.index) {
          ahead[size++] = {middle, vertex(middle)};
          continue;
        }
        edge(from.point, to.point);
      }
      from = ahead[--size];
    }
  }

  /// The answer of `Outline::covers`, unless the point is near the rim.
  [[nodiscard]] static std::optional<bool> roughlyCovers(const Rect& bounds, const Point& point);

 private:
  static constexpr int kTerms = 7;

  Point centre_{};
  std::array<glm::dvec2, kTerms>
      terms_{};  ///< For each multiple of the azimuth: of its sine in x, and its cosine in y.
  uint32_t sides_ = 0, west_ = 0;
};

}  // namespace bdg
