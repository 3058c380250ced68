#pragma once

#include "airspace/zone.h"

namespace bdg {

/// Gives values colours.
struct Ramp {
  std::vector<Color> stops;  ///< At least one. They are evenly spaced, and blended channel by channel.
  double from = 0, to = 1;   ///< The values at the first stop and at the last. Those beyond them are clamped.

  /// If `from` and `to` are equal, that value takes the middle colour.
  [[nodiscard]] Color colorOf(double value) const {
    const double offset = value / 2 - from / 2;  // Halved, so that no difference overflows.
    const double share = from == to && value == from ? 0.5 : std::clamp(offset / (to / 2 - from / 2), 0.0, 1.0);
    const double place = share * static_cast<double>(stops.size() - 1);
    const auto before = static_cast<size_t>(place);
    return glm::mix(stops[before], stops[std::min(before + 1, stops.size() - 1)],
                    static_cast<float>(place - std::floor(place)));
  }
};

}  // namespace bdg
