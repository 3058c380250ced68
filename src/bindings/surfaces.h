#pragma once

#include "ground/surfaces.h"

namespace bdg {

/// What `heights.native` is in JavaScript.
struct SurfacesBinding {
  SurfacesRef surfaces;
};

}  // namespace bdg
