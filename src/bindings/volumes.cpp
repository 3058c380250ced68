#include "bindings/volumes.h"

#include "bindings/guard.h"
#include "cells/cell_volume.h"
#include "polygon/circle.h"
#include "polygon/pockets.h"
#include "volume/prism.h"

namespace bdg {

std::string FootprintBinding::fingerprint() const { return std::to_string(outline_->fingerprint()); }

std::unique_ptr<VolumeBinding> FootprintBinding::prism(const SurfacesBinding& surfaces, double lower,
                                                       int lowerReference, double upper, int upperReference,
                                                       double ceiling) const {
  checkHeight(ceiling, "The ceiling");
  const Limits limits(surfaces.surfaces, {lower, static_cast<Reference>(lowerReference)},
                      {upper, static_cast<Reference>(upperReference)});
  if (cells_) return toBinding(std::make_shared<CellVolume>(cells_, Extrusion(outline_, limits, ceiling)));
  return toBinding(std::make_shared<Prism>(outline_, limits, ceiling));
}

namespace {

std::unique_ptr<RingsBuilder> polygon(const val& ringSizes, const val& partSizes) {
  return std::make_unique<RingsBuilder>(toVector<uint32_t>(ringSizes), toVector<uint32_t>(partSizes));
}

void addPositions(RingsBuilder& self, const val& lonLat) { self.add(toVector<double>(lonLat)); }

std::unique_ptr<FootprintBinding> finishPolygon(RingsBuilder& self) {
  return std::make_unique<FootprintBinding>(withPocketsFilled(Outline(self.finish())));
}

std::unique_ptr<FootprintBinding> circle(double lon, double lat, double radius) {
  return std::make_unique<FootprintBinding>(Outline(circleAround(lon, lat, radius)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(volumes) {
  emscripten::function("polygon", guarded<&polygon>);
  emscripten::function("circle", guarded<&circle>);
  emscripten::class_<RingsBuilder>("Polygon")
      .function("add", guarded<&addPositions>)
      .function("footprint", guarded<&finishPolygon>);
  emscripten::class_<FootprintBinding>("Footprint")
      .function("fingerprint", guarded<&FootprintBinding::fingerprint>)
      .function("prism", guarded<&FootprintBinding::prism>);
  emscripten::class_<VolumeBinding>("Volume");
}

}  // namespace bdg
