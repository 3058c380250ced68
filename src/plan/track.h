#pragma once

#include "plan/leg_walk.h"

namespace bdg::plan {

/// Pulls a track tight round its obstacles, and drops the waypoints that do not earn their `kTurnPrice`.
/// Its ends stay, and each leg can still be walked.
Steps tighten(LegWalk& walk, std::vector<Vertex>& track);

}  // namespace bdg::plan
