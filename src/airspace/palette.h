#pragma once

#include <algorithm>
#include <glm/vec4.hpp>
#include <memory>
#include <span>
#include <vector>

namespace bdg {

/// Red, green, blue and alpha, from 0 to 1.
using Color = glm::vec4;

/// A zone's colours, by `Span::paletteIndex`. Copies share them.
class Palette {
 public:
  /// White.
  Palette() = default;
  explicit Palette(const Color& only) : Palette(std::vector{only}) {}

  /// There is at least one.
  explicit Palette(std::vector<Color> colors)
      : colors_(std::make_shared<const std::vector<Color>>(std::move(colors))) {}

  [[nodiscard]] const Color& front() const { return colors().front(); }
  [[nodiscard]] std::span<const Color> colors() const { return colors_ ? std::span(*colors_) : std::span(&kWhite, 1); }
  bool operator==(const Palette& other) const { return std::ranges::equal(colors(), other.colors()); }

 private:
  static inline const Color kWhite{1};

  std::shared_ptr<const std::vector<Color>> colors_;
};

}  // namespace bdg
