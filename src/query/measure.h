#pragma once

#include "base/steps.h"
#include "volume/volume.h"

namespace bdg {

/// Finds the cubic metres in a volume, up to its ceiling, to within 0.1%. The same volume always gives the same.
///
/// A prism of even thickness is integrated along its outline, and 3D cells are summed. Of any other volume, the cells
/// that it fills on some lattice are summed, and those that its boundary crosses are sampled. The lattice is made finer
/// until the standard error of that is a sixth of what is allowed.
class Measure final : public SteppedTask {
 public:
  explicit Measure(VolumeRef volume) : volume_(std::move(volume)) {}

  /// Once it is done.
  [[nodiscard]] double cubicMetres() const { return result_; }

 private:
  struct Estimate {
    double filled = 0, crossed = 0;  ///< Cubic metres of cells.
    double samples = 0, hits = 0, spans = 0;
    double cost = 0;  ///< Of its covers, in the units of `Steps`.
  };

  Steps run() override;
  Steps estimate(Int3 step, double perSample, Estimate& found);

  VolumeRef volume_;
  double result_ = 0;
};

}  // namespace bdg
