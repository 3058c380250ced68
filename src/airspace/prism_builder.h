#pragma once

#include "airspace/batch.h"
#include "airspace/packed_coordinates.h"
#include "base/error.h"
#include "base/steps.h"
#include "polygon/footprint.h"
#include "polygon/outline.h"
#include "volume/limits.h"

namespace bdg {

/// A zone that is a footprint between two limits, as JavaScript packs it.
// Shared with web/.
struct PackedPrism {
  double shape;  ///< Those that were scanned come first.
  double kind, radius, isGeodesic, isKeepIn;
  double lower, lowerReference, upper, upperReference;
  double color;               ///< Its index among the colours.
  double firstTime, endTime;  ///< Its part of the times, for `Schedule::unpack`.
};

/// Whatever their format, and whether one or a city's, zones of this kind come in as such a batch.
struct PackedPrisms {
  std::vector<PackedPrism> prisms;
  ScannedShapes scanned;
  PackedCoordinates coordinates;
  std::vector<Color> colors;
  std::vector<double> times;
};

/// Makes a change of each prism. The fault of one does not stop the others.
class PrismBuilder final : public SteppedTask {
 public:
  /// The cells under an unlimited top end at `ceiling`, in metres above the ellipsoid.
  PrismBuilder(PackedPrisms packed, SurfacesRef surfaces, double ceiling)
      : packed_(std::move(packed)), surfaces_(std::move(surfaces)), ceiling_(ceiling) {}

  /// Until it is advanced, the positions may still be coming.
  std::vector<double>& lonLat() { return packed_.coordinates.lonLat; }

  std::vector<Change> changes;
  std::vector<Error> faults;
  /// For each prism: the same for the same shape, and all but surely different for another. NaN if it has a fault.
  std::vector<double> fingerprints;

 private:
  Steps run() override;
  Steps buildOutline(const PackedPrism& prism);
  void add(const PackedPrism& prism, const ReadyOutline& shape);
  void addFault(const Error& error);

  PackedPrisms packed_;
  SurfacesRef surfaces_;
  double ceiling_;
  std::vector<Palette> palettes_;
  ShapeReader reader_;
};

}  // namespace bdg
