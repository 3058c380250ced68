// Compiled for speed.

#include "plan/column.h"

namespace bdg::plan {
namespace {

constexpr size_t kFewObstacles = 24;
/// Ticks: 32 m. A rough square may be this wide for each of its roofs, so that a lone mast is still seen as thin.
constexpr Int kWidthOfRoof = 2048;

}  // namespace

double slackOf(const Stage& stage) {
  return stage.caution * std::clamp(nominalMetres(stage.request.resolution()) / 10, 0.02, 0.1);
}

Column::Column(const Stage& stage, const SearchArea& area)
    : stage_(stage),
      request_(stage.request),
      area_(area),
      finder_(stage),
      heights_(stage),
      slack_(slackOf(stage)),
      verticalSlack_(slack_ / 2),
      scansCells_(request_.level >= 6 && request_.level <= 8 &&
                  request_.margins.horizontal < 64 * request_.cellSize()) {}

void Column::moveTo(const TileKey& key) {
  const double margin = request_.margins.horizontal + slack_;
  const Interval latitudes = Interval{1.0 * key.y, 1.0 * (key.y + key.size())}.grown(margin / nominalMetres(1));
  const double spare = kDegree / 200.0;
  if ((latitudes | scaledLatitudes_) != scaledLatitudes_ ||
      scaledLatitudes_.high - scaledLatitudes_.low > latitudes.high - latitudes.low + 4 * spare) {
    scaledLatitudes_ = latitudes.grown(spare);
    scale_ = leastScaleIn(std::max<double>(scaledLatitudes_.low, -kPolarCap),
                          std::min<double>(scaledLatitudes_.high, kPolarCap));
  }
  square_.emplace(key, margin, scale_);
  reach_ = square_->areaWithin(margin);
  cellReach_ = request_.level ? reach_.roundedOut(stepOf(*request_.level)) : reach_;
  heights_.moveTo(key.box(), scansCells_ ? flattened(cellReach_) : reach_);

  fromEnds_ = kUnlimited;
  for (const Place& end : area_.ends()) {
    fromEnds_ =
        std::min(fromEnds_, glm::length(glm::max(glm::abs(end - square_->centre) * scale_ - square_->half, 0.0)));
  }
  // Half a cell leaves a chain of whole squares in a passage of two cells, at any angle.
  // Towards the ends they get ever finer, as one may start close to a wall.
  const Int finest = std::min<Int>(request_.resolution(), 4096) / (stage_.isThorough ? 8 : 2);
  isFinest_ = key.bits <= 1 || (key.size() <= finest && fromEnds_ > 2 * square_->radius);
  isListed_ = isIntricate_ = hasManyPrices_ = false;
  roofs_ = 0;
  near_.clear();
}

Box Column::boxOver(Box area) const {
  const Interval heights = band_.somewhere.grown(request_.margins.vertical + verticalSlack_);
  area.low.z = heightTick(heights.low + heights_.reference().low);
  area.high.z = heightTick(heights.high + heights_.reference().high) + 1;
  return request_.level ? area.roundedOut(stepOf(*request_.level)) : area;
}

bool Column::list() {
  const bool isSmall = square_->key.size() <= kCityBlock || square_->radius < square_->margin;
  found_.clear();
  heights_.cost += 300;
  return finder_.find(boxOver(reach_), isSmall ? SIZE_MAX : kFewObstacles, found_);
}

Fit Column::survey(const TileKey& key, const std::span<const Obstacle*>* candidates) {
  using Lack = SquareHeights::Lack;
  moveTo(key);
  band_ = heights_.band();
  free_.reset(band_.everywhere);
  possible_.reset(band_.somewhere);
  if (std::max(-reach_.low.y, reach_.high.y) > kPolarCap) {
    free_.reset({});
    return key.size() > kDegree / 10 ? Fit::Poor : Fit::Close;
  }
  const Spread underground = heights_.underground();
  free_.remove(underground.somewhere.grown(request_.reference == Reference::Ground ? 0 : verticalSlack_));
  possible_.remove(underground.everywhere);

  if (heights_.lack() == Lack::Nothing) {
    if (candidates == nullptr && !list()) return Fit::Poor;
    for (const Obstacle* obstacle : candidates != nullptr ? *candidates : std::span(found_)) {
      if (possible_.spans().empty() || (isFinest_ && free_.spans().empty())) break;
      if (avoid(*obstacle)) near_.push_back(obstacle);
    }
    if (stage_.hasKeepIn && !possible_.spans().empty()) keepIn();
    if (request_.costCells) setPrices();
  }
  heights_.cost += 20;
  switch (heights_.lack()) {
    case Lack::Nothing:
      isListed_ = true;
      return fit();
    case Lack::Samples:
      return Fit::Unknown;
    case Lack::TooLarge:
      return Fit::Poor;
    case Lack::Void:
      free_.reset({});
      return isFinest_ ? Fit::Close : Fit::Poor;
  }
  return Fit::Unknown;
}

Fit Column::fit() const {
  const double room = possible_.total();
  const double lost = room - free_.total();
  if (isFinest_ || room == 0) return Fit::Close;
  if (hasManyPrices_ && square_->key.size() > request_.resolution()) return Fit::Poor;
  if (lost <= std::min({0.75 * nominalMetres(request_.resolution()), room / 4, fromEnds_ / 4}) + 3 * verticalSlack_ &&
      !free_.spans().empty()) {
    return Fit::Close;
  }
  if (isIntricate_ || fromEnds_ < 2 * square_->radius) return Fit::Poor;
  const bool isRough = roofs_ == 0
                           ? lost < 0.6 * room && free_.spans().size() == possible_.spans().size()
                           : lost < 0.9 * room && square_->key.size() <= std::min(kWidthOfRoof * roofs_, kCityBlock);
  return isRough ? Fit::Rough : Fit::Poor;
}

void Column::block(const Spread& heights, Contact contact) {
  const Spread blocked = heights.grown(request_.margins.vertical);
  free_.remove(blocked.somewhere.grown(verticalSlack_));
  if (contact == Contact::Everywhere) {
    possible_.remove(blocked.everywhere);
  } else if (blocked.somewhere.low <= band_.everywhere.low) {
    ++roofs_;
  } else {
    isIntricate_ = true;
  }
}

}  // namespace bdg::plan
