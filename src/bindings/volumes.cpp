#include "bindings/volumes.h"

#include "bindings/guard.h"
#include "cells/cell_volume.h"

namespace bdg {

std::unique_ptr<VolumeBinding> FootprintBinding::prism(const SurfacesBinding& surfaces, double lower,
                                                       int lowerReference, double upper, int upperReference,
                                                       double ceiling) const {
  checkHeight(ceiling, "The ceiling");
  const Limits limits(surfaces.surfaces, {lower, static_cast<Reference>(lowerReference)},
                      {upper, static_cast<Reference>(upperReference)});
  return toBinding(std::make_shared<CellVolume>(cells_, Extrusion(outline_, limits, ceiling)));
}

EMSCRIPTEN_BINDINGS(volumes) {
  emscripten::class_<FootprintBinding>("Footprint").function("prism", guarded<&FootprintBinding::prism>);
  emscripten::class_<VolumeBinding>("Volume");
}

}  // namespace bdg
