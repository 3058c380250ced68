#pragma once

#include "cover/volume.h"

namespace bdg {

/// Counts a volume's cells without making them, a band of rows at a time, so that the caller can yield in between.
class Counter {
 public:
  Counter(VolumeRef volume, int level, Containment containment);

  /// Does a short piece of the work. Returns the count once it is complete. Throws if that is above 2^53.
  std::optional<Int> advance();

 private:
  VolumeRef volume_;
  Window rest_;
  Containment containment_;
  Int rows_ = 16;
  Int count_ = 0;
};

}  // namespace bdg
