#include "plan/track.h"

#include "polygon/plane.h"

namespace bdg::plan {
namespace {

constexpr int kMostRounds = 4;
/// Metres. A change that gains less is not worth a walk.
constexpr double kLeastGain = 0.25;

class Tightener {
 public:
  Tightener(LegWalk& walk, std::vector<Vertex>& track) : walk_(walk), area_(walk.space().area()), track_(track) {}

  Steps run() {
    co_yield measure(Fit::Rough);
    for (int round = 0; round < kMostRounds; ++round) {
      gain_ = 0;
      for (size_t i = 0; i + 2 < track_.size(); ++i) co_yield skipFrom(i, 64);
      for (size_t i = 1; i + 1 < track_.size(); ++i) co_yield slide(i);
      for (size_t i = 1; i + 2 < track_.size(); ++i) co_yield merge(i);
      if (gain_ < kTurnPrice) break;
    }
    // Some turns only go round the edge of a rough square.
    co_yield measure(Fit::Close);
    for (size_t i = 0; i + 2 < track_.size(); ++i) co_yield skipFrom(i, 4);
  }

 private:
  /// Walks each leg afresh, so that no vertex stays higher or lower than the legs before it now demand.
  Steps measure(Fit fit) {
    fit_ = fit;
    costs_.clear();
    for (size_t i = 1; i < track_.size(); ++i) {
      co_yield walk_.walk(track_[i - 1], track_[i].place, kUnlimited, fit_);
      if (const LegWalk::Pass* arrival = walk_.arrival(track_[i].height); arrival != nullptr && i + 1 < track_.size()) {
        track_[i].height = arrival->height;
      }
      costs_.push_back(walk_.costTo(track_[i].height));
    }
  }

  /// Leads the track from one vertex to another by other places, if that is cheaper.
  Steps reroute(size_t first, size_t last, std::vector<Place> places) {
    isChanged_ = false;
    places.push_back(track_[last].place);
    double spare = -kTurnPrice * static_cast<double>(places.size()) - kLeastGain;
    for (size_t i = first; i < last; ++i) spare += costs_[i] + kTurnPrice;
    double ahead = 0;
    for (size_t i = 0; i < places.size(); ++i)
      ahead += area_.distance(i > 0 ? places[i - 1] : track_[first].place, places[i]);

    std::vector<Vertex> vertices;
    std::vector<double> costs;
    for (Vertex from = track_[first]; const Place& place : places) {
      if (ahead >= spare) co_return;
      ahead -= area_.distance(from.place, place);
      co_yield walk_.walk(from, place, spare - ahead, fit_);
      const LegWalk::Pass* arrival = walk_.arrival();
      if (arrival == nullptr) co_return;
      from = &place == &places.back() ? track_[last] : Vertex{place, arrival->height};
      vertices.push_back(from);
      costs.push_back(walk_.costTo(from.height));
      spare -= costs.back();
    }
    if (!(spare > 0)) co_return;
    const auto splice = [&](auto& list, size_t at, const auto& items) {
      const auto from = list.begin() + static_cast<ptrdiff_t>(at);
      list.insert(list.erase(from, from + static_cast<ptrdiff_t>(last - first)), items.begin(), items.end());
    };
    splice(track_, first + 1, vertices);
    splice(costs_, first, costs);
    gain_ += spare;
    isChanged_ = true;
  }

  /// Goes straight to a later vertex, the farthest first.
  Steps skipFrom(size_t first, size_t span) {
    while (span >= 2 && first + 2 < track_.size()) {
      span = std::min(span, track_.size() - 1 - first);
      co_yield reroute(first, first + span, {});
      if (!isChanged_) span = span * 3 / 4;
    }
  }

  /// Draws a vertex back along one leg and along the other, or else cuts its corner.
  Steps slide(size_t index) {
    const auto towards = [&](size_t other, int part) {
      return glm::mix(track_[index].place, track_[other].place, 1.0 / part);
    };
    for (const size_t other : {index - 1, index + 1}) {
      for (int part = 2; area_.distance(track_[index].place, track_[other].place) > 0.5 * part; part *= 2) {
        co_yield reroute(index - 1, index + 1, std::vector(1, towards(other, part)));
      }
    }
    for (int part = 2; part <= 64; part *= 2) {
      std::vector ends{towards(index - 1, part), towards(index + 1, part)};
      co_yield reroute(index - 1, index + 1, std::move(ends));
      if (isChanged_) break;
    }
  }

  /// Replaces two vertices with the place where the legs on either side of them would meet.
  Steps merge(size_t index) {
    const Place start = track_[index - 1].place;
    const Place in = track_[index].place - start;
    const Place out = track_[index + 1].place - track_[index + 2].place;
    const double share = cross(track_[index + 2].place - start, out) / cross(in, out);
    if (share > 0 && share < 1e3) co_yield reroute(index - 1, index + 2, std::vector(1, start + in * share));
  }

  LegWalk& walk_;
  const SearchArea& area_;
  std::vector<Vertex>& track_;
  std::vector<double> costs_;  ///< Of each leg.
  Fit fit_ = Fit::Rough;
  double gain_ = 0;
  bool isChanged_ = false;  ///< By the last `reroute`.
};

}  // namespace

Steps tighten(LegWalk& walk, std::vector<Vertex>& track) {
  Tightener tightener(walk, track);
  co_yield tightener.run();
}

}  // namespace bdg::plan
