#pragma once

#include <algorithm>
#include <glm/vec4.hpp>
#include <memory>
#include <span>
#include <vector>

namespace bdg {

/// Red, green, blue and alpha, from 0 to 1.
using Color = glm::vec4;

/// A zone's colours, by `Span::paletteIndex`. Nearly every zone has just one, which needs no allocation.
class Palette {
 public:
  explicit Palette(const Color& only = Color(1)) : first_(only) {}

  /// There is at least one.
  explicit Palette(std::vector<Color> colors) : first_(colors.front()) {
    if (colors.size() > 1) all_ = std::make_shared<const std::vector<Color>>(std::move(colors));
  }

  [[nodiscard]] const Color& front() const { return first_; }
  [[nodiscard]] std::span<const Color> colors() const { return all_ ? std::span(*all_) : std::span(&first_, 1); }
  bool operator==(const Palette& other) const { return std::ranges::equal(colors(), other.colors()); }

 private:
  Color first_;
  std::shared_ptr<const std::vector<Color>> all_;
};

}  // namespace bdg
