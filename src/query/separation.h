#pragma once

#include <span>

#include "base/steps.h"
#include "code/packed_tree.h"
#include "query/aircraft.h"

namespace bdg {

/// Metres. Two aircraft keep it while they are this far apart along the ground, or in height.
struct Separation {
  double horizontal = 0, vertical = 0;
};

inline constexpr size_t kMostPairs = 5'000'000;

/// Appends the indexes of each two aircraft that lose their separation within some seconds, the lower first, in order.
Steps findPairs(std::span<const Aircraft> fleet, Separation separation, double seconds, std::vector<uint32_t>& pairs);

}  // namespace bdg
