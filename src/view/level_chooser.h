#pragma once

#include <cstdint>
#include <limits>
#include <span>

namespace bdg {

/// Chooses detail by size on the screen, for the grid's tiles and for LOD groups alike.
///
/// Detail is given up when the size falls below its threshold, and comes back only when the size has grown past the
/// threshold by the share `hysteresis`. What was chosen before is the caller's to keep, for each camera.
class LevelChooser {
 public:
  static constexpr uint8_t kUnknown = std::numeric_limits<uint8_t>::max();

  explicit constexpr LevelChooser(double hysteresis) : regain_(1 + hysteresis) {}

  /// `thresholds` descend. coarseness 0 is the most detailed, and each threshold that `size` misses adds one.
  [[nodiscard]] constexpr uint8_t choose(double size, std::span<const double> thresholds, uint8_t previous) const {
    uint8_t coarseness = 0;
    for (uint8_t i = 0; i < static_cast<uint8_t>(thresholds.size()); ++i) {
      const bool wasGivenUp = previous != kUnknown && previous > i;
      coarseness += static_cast<uint8_t>(size < thresholds[i] * (wasGivenUp ? regain_ : 1));
    }
    return coarseness;
  }

 private:
  double regain_;
};

}  // namespace bdg
