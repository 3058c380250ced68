#pragma once

#include "polygon/rings.h"

namespace bdg {

/// Leaves the region that parts fill, none of which winds backward anywhere. However they overlap, few of their edges
/// are ever crossed.
Steps unite(Rings& parts);

/// The same, and faster, for parts that are regions and are numbered from 0.
Steps uniteRegions(Rings& regions);

}  // namespace bdg
