#pragma once

#include "polygon/kept_footprint.h"
#include "query/sketch.h"

namespace bdg {

/// The area that lies inside all of some footprints, erring smaller. Throws on bad input.
class Intersection final : public SteppedTask {
 public:
  /// Before the first step.
  void add(const Footprint& footprint) { footprints_.emplace_back(footprint); }

  /// As `Sketch::numbers`. There are none if the footprints share no area.
  [[nodiscard]] std::vector<double> numbers() const { return sketch_ ? sketch_->numbers() : std::vector<double>(); }

 private:
  Steps run() override;

  std::vector<KeptFootprint> footprints_;
  std::optional<Sketch> sketch_;
};

}  // namespace bdg
