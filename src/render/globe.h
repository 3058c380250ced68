#pragma once

#include "geo/camera.h"
#include "render/program.h"

namespace bdg {

/// Sets what shaders/viewer/globe.frag.glsl needs worked out in doubles. `toView` turns Earth-fixed axes to the eye's.
void setGlobeUniforms(const Program& program, const Camera& camera, const glm::dmat3& toView);

}  // namespace bdg
