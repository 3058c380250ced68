#include "bindings/volumes.h"

#include "bindings/guard.h"

namespace bdg {

EMSCRIPTEN_BINDINGS(volumes) { emscripten::class_<VolumeBinding>("Volume"); }

}  // namespace bdg
