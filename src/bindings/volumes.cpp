#include "bindings/volumes.h"

#include "base/hash.h"
#include "bindings/guard.h"
#include "cells/cell_volume.h"
#include "polygon/circle.h"
#include "polygon/pockets.h"
#include "volume/prism.h"

namespace bdg {

std::string FootprintBinding::fingerprint() const {
  uint64_t hash = 0;
  for (const Point& point : outline_->rings().points) hash = scrambled(scrambled(hash + point.x) + point.y);
  for (const Ring& ring : outline_->rings().rings) hash = scrambled(scrambled(hash + ring.last) + ring.part);
  return std::to_string(hash);
}

std::unique_ptr<VolumeBinding> FootprintBinding::flatPrism(double bottom, double top, double ceiling) const {
  checkHeight(bottom, "The lower limit");
  if (top != kUnlimited) checkHeight(top, "The upper limit");
  return prism(Limits({bottom, top}), ceiling);
}

std::unique_ptr<VolumeBinding> FootprintBinding::surveyedPrism(double lower, const val& lowerSurface, double upper,
                                                               const val& upperSurface, double ceiling) const {
  const std::vector<double> below = toVector<double>(lowerSurface);
  const std::vector<double> above = toVector<double>(upperSurface);
  return prism(survey_->limits({lower, below}, {upper, above}), ceiling);
}

std::unique_ptr<VolumeBinding> FootprintBinding::prism(Limits limits, double ceiling) const {
  checkHeight(ceiling, "The ceiling");
  Extrusion extrusion(std::move(limits), ceiling);
  if (cells_) return toBinding(std::make_shared<CellVolume>(cells_, std::move(extrusion)));
  return toBinding(std::make_shared<Prism>(outline_, std::move(extrusion)));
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
      .function("flatPrism", guarded<&FootprintBinding::flatPrism>)
      .function("survey", guarded<&FootprintBinding::survey>)
      .function("surveyedPrism", guarded<&FootprintBinding::surveyedPrism>);
  emscripten::class_<VolumeBinding>("Volume");
}

}  // namespace bdg
