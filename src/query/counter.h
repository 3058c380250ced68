#pragma once

#include "base/steps.h"
#include "volume/volume.h"

namespace bdg {

/// Counts a volume's cells without making them. A step throws if the count is above 2^53.
class Counter final : public SteppedTask {
 public:
  Counter(VolumeRef volume, int level, Containment containment)
      : volume_(std::move(volume)), level_(level), containment_(containment) {}

  /// Of those so far.
  [[nodiscard]] Int count() const { return count_; }

 private:
  Steps run() override;

  VolumeRef volume_;
  int level_;
  Containment containment_;
  Int count_ = 0;
};

}  // namespace bdg
