#include "airspace/prism_builder.h"

#include <bit>

#include "base/hash.h"
#include "polygon/outline_builder.h"
#include "volume/prism.h"

namespace bdg {
namespace {

template <class Enum>
Enum toEnum(double value) {
  return static_cast<Enum>(static_cast<int>(value));
}

double fingerprintOf(const PackedPrism& prism, const Outline& outline) {
  uint64_t hash = outline.fingerprint();
  for (const double field : {prism.isKeepIn, prism.lower, prism.lowerReference, prism.upper, prism.upperReference}) {
    hash = scrambled(hash + std::bit_cast<uint64_t>(field));
  }
  return static_cast<double>(hash >> 11);
}

}  // namespace

Steps PrismBuilder::run() {
  checkHeight(ceiling_, "The ceiling");
  packed_.coordinates.shapes.push_back(packed_.coordinates.end());
  changes.reserve(packed_.prisms.size());
  fingerprints.reserve(packed_.prisms.size());
  for (const PackedPrism& prism : packed_.prisms) {
    const Footprint footprint = footprintOf(prism);
    try {
      OutlineBuilder builder(footprint);
      while (!builder.advance()) co_yield Steps::kCostOfStep;
      add(prism, builder.take());
    } catch (const Error& error) {
      faults.push_back(error);
      fingerprints.push_back(std::nan(""));
    }
    report(static_cast<double>(fingerprints.size()) / static_cast<double>(packed_.prisms.size()));
    const bool isPlain = footprint.kind == Footprint::Kind::Polygons && footprint.radius == 0 && !footprint.geodesic;
    co_yield (isPlain ? 100 : 5000) + 10.0 * footprint.lonLat.size();
  }
}

Footprint PrismBuilder::footprintOf(const PackedPrism& prism) const {
  const PackedCoordinates& all = packed_.coordinates;
  const PackedShape& from = all.shapes[static_cast<size_t>(prism.shape)];
  const PackedShape& to = *(&from + 1);
  return {
      .kind = toEnum<Footprint::Kind>(prism.kind),
      .lonLat = std::span(all.lonLat).first(2 * to.firstPosition).subspan(2 * from.firstPosition),
      .ringSizes = std::span(all.ringSizes).first(to.firstRing).subspan(from.firstRing),
      .partSizes = std::span(all.partSizes).first(to.firstPart).subspan(from.firstPart),
      .radius = prism.radius,
      .geodesic = prism.isGeodesic != 0,
      .bias = prism.isKeepIn != 0 ? Bias::Smaller : Bias::Larger,
  };
}

void PrismBuilder::add(const PackedPrism& prism, Outline outline) {
  Limits limits(surfaces_, {prism.lower, toEnum<Reference>(prism.lowerReference)},
                {prism.upper, toEnum<Reference>(prism.upperReference)});
  const double fingerprint = fingerprintOf(prism, outline);
  const std::span times = std::span(packed_.times).first(static_cast<size_t>(prism.endTime));
  changes.push_back({
      .volume = std::make_shared<Prism>(std::make_shared<Outline>(std::move(outline)), std::move(limits), ceiling_,
                                        prism.isKeepIn != 0 ? Role::KeepIn : Role::KeepOut),
      .palette = Palette(packed_.colors[static_cast<size_t>(prism.color)]),
      .schedule = Schedule::unpack(times.subspan(static_cast<size_t>(prism.firstTime))),
  });
  fingerprints.push_back(fingerprint);
}

}  // namespace bdg
