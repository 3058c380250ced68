#pragma once

#include "base/task.h"
#include "volume/volume.h"

namespace bdg {

/// Counts a volume's cells without making them, a band of rows at a time, so that the caller can yield in between.
class Counter final : public Task {
 public:
  Counter(VolumeRef volume, int level, Containment containment);

  /// Throws if the count is above 2^53.
  bool advance() override;
  [[nodiscard]] double progress() const override;

  /// Once it is done.
  [[nodiscard]] Int count() const { return count_; }

 private:
  VolumeRef volume_;
  Window rest_;
  Containment containment_;
  Int rows_ = 16;
  Int count_ = 0;
};

}  // namespace bdg
