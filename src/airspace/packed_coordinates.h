#pragma once

#include "json/compact_shapes.h"
#include "polygon/outline.h"

namespace bdg {

/// With its fingerprint, which is quickest to take while its points are in the cache.
struct ReadyOutline {
  static ReadyOutline of(Outline&& made) { return {made.fingerprint(), std::make_shared<Outline>(std::move(made))}; }

  uint64_t fingerprint = 0;
  std::shared_ptr<const Outline> outline;
};

/// The shapes that a scan has found.
struct ScannedShapes {
  CompactShapes compact;
  /// For each: its outline as a plain polygon, if the scan has made that.
  std::vector<ReadyOutline> outlines;
};

/// Where one value of `coordinates` lies in `PackedCoordinates`. It ends where the next starts.
// Shared with web/.
struct PackedShape {
  uint32_t firstPosition = 0, firstRing = 0, firstPart = 0;
  uint32_t depth = 0;  ///< Of its numbers: 2 for a line, 3 for a polygon or for lines, and 4 for polygons.
};

/// The shapes that JavaScript has packed.
struct PackedCoordinates {
  std::vector<double> lonLat;
  std::vector<uint32_t> ringSizes, partSizes;
  std::vector<PackedShape> shapes;

  [[nodiscard]] PackedShape end() const {
    return {static_cast<uint32_t>(lonLat.size() / 2), static_cast<uint32_t>(ringSizes.size()),
            static_cast<uint32_t>(partSizes.size())};
  }
};

}  // namespace bdg
