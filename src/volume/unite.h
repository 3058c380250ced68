#pragma once

#include "volume/volume.h"

namespace bdg {

/// The cells of some boxes of cells, which may be empty or overlap. Each span is as tall as it can be.
Spans unite(std::vector<Box> boxes);

}  // namespace bdg
