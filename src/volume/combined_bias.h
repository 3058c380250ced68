#pragma once

// A member errs as its place in a combination demands, whatever its own role. What a keep-out combination includes errs
// larger and what it excludes errs smaller, and in a keep-in one it is the other way round.

#include "base/steps.h"
#include "volume/combined.h"

namespace bdg {

/// Puts a volume of the other role in place of each member that errs the wrong way, and refits the trees. The cost
/// follows the number of those.
Steps biasMembers(CombinedVolume::Members& members, Role role);

/// Stands in for a keep-in member that has to err larger, and is known only by a reading that errs smaller.
VolumeRef allTheSky(double ceiling);

/// Makes the outlines of the other bias for some zones that may become members, so that `biasMembers` finds them ready.
class OtherOutlines final : public SteppedTask {
 public:
  /// The volumes must live for as long as it is advanced.
  explicit OtherOutlines(std::vector<const Volume*> volumes) : volumes_(std::move(volumes)) {}

 private:
  Steps run() override;

  std::vector<const Volume*> volumes_;
};

}  // namespace bdg
