#include "plan/square_heights.h"

namespace bdg::plan {

SquareHeights::SquareHeights(const Stage& stage)
    : request_(stage.request),
      datum_(stage.surfaces.datumOf(request_.reference)),
      lower_(stage.surfaces.datumOf(request_.lower.reference)),
      upper_(stage.surfaces.datumOf(request_.upper.reference)) {
  if (stage.surfaces.hasGround()) ground_ = stage.surfaces.datumOf(Reference::Ground);
}

void SquareHeights::moveTo(const Box& square, const Box& reach) {
  areas_ = {square, reach};
  known_.clear();
  lack_ = Lack::Nothing;
  reference_ = over(datum_, false);
}

Interval SquareHeights::over(const HeightField& surface, bool isInReach) {
  for (const Known& each : known_) {
    if (each.surface == &surface && each.isInReach == isInReach) return each.heights;
  }
  const Box& area = areas_[isInReach ? 1 : 0];
  Interval heights = kUnknown;
  if (areas_[0].size().x > surface.tileSize()) {
    noteLack(Lack::TooLarge);
  } else if (heights = surface.over(area); !isKnown(heights) || surface.store()->hasDropped()) {
    forEachTile(area, surface.leafBits(), [&](const TileKey& key) {
      if (!surface.store()->request(key)) noteLack(Lack::Samples);
    });
    if (!isKnown(heights)) noteLack(Lack::Void);
  }
  cost += 30;
  known_.push_back({&surface, isInReach, surface.bounded(heights)});
  return known_.back().heights;
}

Interval SquareHeights::over(const Datum& datum, bool isInReach) {
  const Interval heights = datum.surface != nullptr ? over(*datum.surface, isInReach) : Interval{0, 0};
  return {heights.low + datum.offset, heights.high + datum.offset};
}

Spread SquareHeights::relative(const Spread& heights) const {
  return {{heights.somewhere.low - reference_.high, heights.somewhere.high - reference_.low},
          {heights.everywhere.low - reference_.low, heights.everywhere.high - reference_.high}};
}

Interval SquareHeights::heightsOf(double height, const Datum& datum) {
  height += datum.offset - datum_.offset;
  // What follows the same surface as the route is exact, however that rises and falls.
  if (datum.surface == datum_.surface) return {height, height};
  const Interval own = over({0, datum.surface}, false);
  const Interval routes = over({0, datum_.surface}, false);
  return {height + own.low - routes.high, height + own.high - routes.low};
}

Spread SquareHeights::band() {
  const Interval lower = heightsOf(request_.lower.height, lower_);
  const Interval upper = heightsOf(request_.upper.height, upper_);
  return {{lower.low, upper.high}, {lower.high, upper.low}};
}

Spread SquareHeights::between(const Limits& limits, std::optional<int> level) {
  const auto [somewhere, everywhere] = limits.spreadBy([&](const HeightField& surface) { return over(surface, true); });
  const auto rounded = [&](const HeightRange& range) -> Interval {
    if (!level || range.empty()) return {range.bottom, range.top};
    const Int step = stepOf(*level).z;
    const bool isEndless = range.top == kUnlimited;
    const Layers layers =
        layersOf({range.bottom, isEndless ? range.bottom + 1 : range.top}, step, Containment::Overlap);
    return {toHeight(layers.low * step), isEndless ? kUnlimited : toHeight(layers.high * step)};
  };
  return relative({rounded(somewhere), rounded(everywhere)});
}

Spread SquareHeights::underground() {
  if (!ground_) return {};
  const Interval least = heightsOf(request_.clearance, *ground_);
  return {{-kUnlimited, least.high}, {-kUnlimited, least.low}};
}

}  // namespace bdg::plan
