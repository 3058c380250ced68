#pragma once

#include "plan/leg_walk.h"

namespace bdg::plan {

/// Gives a track its heights: those of a string drawn tight between its floors and ceilings, so that it never rises or
/// falls without need, in few legs. The track is left empty if a leg cannot be walked.
Steps fitProfile(LegWalk& walk, std::vector<Vertex>& track);

}  // namespace bdg::plan
