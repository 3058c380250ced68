// Compiled for speed.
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

bool isPlain(const PackedPrism& prism) {
  return toEnum<Footprint::Kind>(prism.kind) == Footprint::Kind::Polygons && prism.radius == 0 && prism.isGeodesic == 0;
}

double fingerprintOf(const PackedPrism& prism, const ReadyOutline& shape) {
  uint64_t hash = shape.fingerprint;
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
  for (const Color& color : packed_.colors) palettes_.emplace_back(color);
  const auto& ready = packed_.scanned.outlines;
  for (const PackedPrism& prism : packed_.prisms) {
    const auto shape = static_cast<size_t>(prism.shape);
    if (shape < ready.size() && ready[shape].outline && isPlain(prism)) {
      add(prism, ready[shape]);
    } else {
      co_yield buildOutline(prism);
    }
    report(static_cast<double>(fingerprints.size()) / static_cast<double>(packed_.prisms.size()));
    co_yield 30;
  }
}

Steps PrismBuilder::buildOutline(const PackedPrism& prism) {
  Footprint footprint{
      .kind = toEnum<Footprint::Kind>(prism.kind),
      .radius = prism.radius,
      .geodesic = prism.isGeodesic != 0,
      .bias = prism.isKeepIn != 0 ? Bias::Smaller : Bias::Larger,
  };
  const auto shape = static_cast<size_t>(prism.shape);
  if (const size_t scanned = packed_.scanned.outlines.size(); shape < scanned) {
    reader_.start(packed_.scanned.compact, shape);
    while (!reader_.advance()) co_yield std::min<size_t>(reader_.ringSizes.back(), kLongestRun);
    footprint.lonLat = reader_.lonLat;
    footprint.ringSizes = reader_.ringSizes;
    footprint.partSizes = reader_.partSizes;
  } else {
    const PackedCoordinates& all = packed_.coordinates;
    const PackedShape& from = all.shapes[shape - scanned];
    const PackedShape& to = *(&from + 1);
    footprint.lonLat = std::span(all.lonLat).first(2 * to.firstPosition).subspan(2 * from.firstPosition);
    footprint.ringSizes = std::span(all.ringSizes).first(to.firstRing).subspan(from.firstRing);
    footprint.partSizes = std::span(all.partSizes).first(to.firstPart).subspan(from.firstPart);
  }
  try {
    OutlineBuilder builder(footprint);
    while (!builder.advance()) co_yield Steps::kCostOfStep;
    add(prism, ReadyOutline::of(builder.take()));
  } catch (const Error& error) {
    addFault(error);
  }
  co_yield (footprint.isPlain() ? 100 : 5000) + 10.0 * footprint.lonLat.size();
}

void PrismBuilder::add(const PackedPrism& prism, const ReadyOutline& shape) try {
  Limits limits(surfaces_, {prism.lower, toEnum<Reference>(prism.lowerReference)},
                {prism.upper, toEnum<Reference>(prism.upperReference)});
  const std::span times = std::span(packed_.times).first(static_cast<size_t>(prism.endTime));
  changes.push_back({
      .volume = std::make_shared<Prism>(shape.outline, std::move(limits), ceiling_,
                                        prism.isKeepIn != 0 ? Role::KeepIn : Role::KeepOut),
      .palette = palettes_[static_cast<size_t>(prism.color)],
      .schedule = Schedule::unpack(times.subspan(static_cast<size_t>(prism.firstTime))),
  });
  fingerprints.push_back(fingerprintOf(prism, shape));
} catch (const Error& error) {
  addFault(error);
}

void PrismBuilder::addFault(const Error& error) {
  faults.push_back(error);
  fingerprints.push_back(std::nan(""));
}

}  // namespace bdg
