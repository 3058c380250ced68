#include "plan/stage_search.h"

#include "plan/profile.h"
#include "plan/search.h"
#include "plan/track.h"

namespace bdg::plan {
namespace {

/// If the goal is walled in, only a search from there can tell. One joins in after so much effort, and gets a third.
constexpr double kHeadStart = 2000;

}  // namespace

Steps StageSearch::findEnds() {
  for (size_t end = 0; end < 2; ++end) {
    const Place place = space_.area().ends()[end];
    const double height = end == 0 ? stage_.from.height : stage_.to.height;
    const glm::i64vec2 tick(glm::floor(place));
    const FreeSquare* square = nullptr;
    while ((square = space_.squareAt(tick.x, tick.y, Fit::Close)) == nullptr) co_yield Steps::kCostOfStep;
    isFree_[end] = !square->layers.empty();
    ends_[end] = {place, isFree_[end] ? kUnlimited : std::min(std::max(height, space_.band().low), space_.band().high)};
    for (const Layer& layer : square->layers) {
      const double nearest = std::clamp(height, layer.low, layer.high);
      if (std::abs(nearest - height) < std::abs(ends_[end].height - height)) ends_[end].height = nearest;
    }
    co_yield space_.takeCost();
  }
}

Steps StageSearch::search(const std::function<void(double)>& report) {
  using State = Search::State;
  for (uint16_t round = 1;; ++round) {
    std::array searches{Search(walk_, ends_, 0, round), Search(walk_, ends_, 1, round)};
    Search* search = nullptr;
    while (search == nullptr || search->state() == State::Searching || search->state() == State::ReachedEdge) {
      const bool isBackward =
          searches[0].state() != State::Searching ||
          (searches[1].state() == State::Searching && searches[0].effort() > kHeadStart + 2 * searches[1].effort());
      search = &searches[isBackward ? 1 : 0];
      isCutShort_ = search->state() != State::Searching || space_.bytes() > mostBytes_;
      if (isCutShort_) co_return;
      co_yield search->step();
      report(search->progress());
    }
    if (search->state() == State::Found) {
      track_ = search->track();
      co_return;
    }
    if (search->doubts().empty()) {
      walledEnd_ = search - searches.data();
      co_return;
    }
    for (FreeSquare* square : search->doubts()) square->fit = Fit::Poor;
  }
}

Steps StageSearch::findWay(const std::function<void(double)>& report, std::vector<Position>& positions) {
  positions.clear();
  const double least = space_.area().distance(ends_[0].place, ends_[1].place) + kTurnPrice +
                       kClimbPrice * std::abs(ends_[1].height - ends_[0].height);
  co_yield walk_.walk(ends_[0], ends_[1].place, least, Fit::Close);
  if (walk_.costTo(ends_[1].height) < least) {
    track_ = {ends_[0], ends_[1]};
  } else {
    co_yield search(report);
    if (track_.empty()) co_return;
    co_yield tighten(walk_, track_);
  }
  co_yield fitProfile(walk_, track_);
  if (track_.empty()) co_return;

  // The stops are given back as they came. A vertical leg that is no longer than the slack is left out.
  const auto join = [&](const Position& stop, const Vertex& vertex) {
    const bool isNeeded = std::abs(vertex.height - stop.height) > (stage_.caution > 1 ? 0 : 2 * slackOf(stage_));
    if (isNeeded) positions.push_back({stop.lon, stop.lat, vertex.height});
  };
  positions.push_back(stage_.from);
  join(stage_.from, ends_[0]);
  for (size_t i = 1; i + 1 < track_.size(); ++i) positions.push_back(toPosition(track_[i].place, track_[i].height));
  join(stage_.to, ends_[1]);
  positions.push_back(stage_.to);
}

}  // namespace bdg::plan
