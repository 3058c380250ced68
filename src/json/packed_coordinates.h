#pragma once

#include <cstdint>
#include <vector>

namespace bdg {

/// Where one value of `coordinates` lies in `PackedCoordinates`. It ends where the next starts.
// Shared with web/.
struct PackedShape {
  uint32_t firstPosition = 0, firstRing = 0, firstPart = 0;
  uint32_t depth = 0;  ///< Of its numbers: 2 for a line, 3 for a polygon or for lines, and 4 for polygons.
};

struct PackedCoordinates {
  std::vector<double> lonLat;
  std::vector<double> heights;  ///< Third numbers, or NaN. It ends with the last position that has one.
  std::vector<uint32_t> ringSizes, partSizes;
  std::vector<PackedShape> shapes;

  [[nodiscard]] PackedShape end() const {
    return {static_cast<uint32_t>(lonLat.size() / 2), static_cast<uint32_t>(ringSizes.size()),
            static_cast<uint32_t>(partSizes.size())};
  }

  void truncate(const PackedShape& to) {
    lonLat.resize(2 * to.firstPosition);
    if (heights.size() > to.firstPosition) heights.resize(to.firstPosition);
    ringSizes.resize(to.firstRing);
    partSizes.resize(to.firstPart);
  }
};

}  // namespace bdg
