#pragma once

#include <memory>
#include <vector>

#include "polygon/footprint.h"

namespace bdg {

class Outline;

/// A copy of a footprint that is curved or ambiguous, so that its outline of the other bias can be made if it is
/// needed.
class KeptFootprint {
 public:
  explicit KeptFootprint(const Footprint& given)
      : lonLat_(given.lonLat.begin(), given.lonLat.end()),
        ringSizes_(given.ringSizes.begin(), given.ringSizes.end()),
        partSizes_(given.partSizes.begin(), given.partSizes.end()),
        radius_(given.radius),
        kind_(given.kind),
        geodesic_(given.geodesic) {}

  [[nodiscard]] Footprint erring(Bias bias) const {
    return {kind_, lonLat_, ringSizes_, partSizes_, radius_, geodesic_, bias};
  }

  /// Once it has been made. Only the main thread reads this.
  std::shared_ptr<const Outline> otherOutline;

 private:
  std::vector<double> lonLat_;
  std::vector<uint32_t> ringSizes_, partSizes_;
  double radius_;
  Footprint::Kind kind_;
  bool geodesic_;
};

}  // namespace bdg
