#include "plan/profile.h"

#include "polygon/plane.h"

namespace bdg::plan {
namespace {

/// Where the track passes from one square to the next.
struct Gate {
  double distance = 0;  ///< Metres from the start. It always grows.
  Interval heights;
  Interval layer;  ///< That leads to it.
  Place place{};
  bool isTurn = false;
};

/// A vertex of the profile: its distance and its height.
struct Knot {
  glm::dvec2 at{};
  bool isTurn = false;  ///< The track turns there, so it can only move up or down.
};

class Profile {
 public:
  explicit Profile(LegWalk& walk) : walk_(walk) {}

  /// Leaves no gates if a leg cannot be walked.
  Steps findGates(const std::vector<Vertex>& track) {
    gates_ = {{0, {track[0].height, track[0].height}, kUnknown, track[0].place, true}};
    std::vector<const LegWalk::Pass*> passes;
    for (size_t i = 1; i < track.size(); ++i) {
      const LegWalk::Pass* pass = nullptr;
      for (const Fit fit : {Fit::Close, Fit::Rough}) {
        co_yield walk_.walk(track[i - 1], track[i].place, kUnlimited, fit);
        pass = walk_.arrival(track[i].height);
        if (pass != nullptr) break;
      }
      if (pass == nullptr) co_return gates_.clear();
      for (passes.clear(); pass != nullptr; pass = walk_.before(*pass)) passes.push_back(pass);
      for (; !passes.empty(); passes.pop_back()) {
        Gate& last = gates_.back();
        const auto& [heights, height, cost, end, previous] = *passes.back();
        last.heights = last.heights & heights;
        const double metres = std::max(walk_.space().area().distance(last.place, end), 1e-4);
        gates_.push_back({last.distance + metres, heights, heights, end, passes.size() == 1});
      }
    }
    gates_.back().heights = {track.back().height, track.back().height};
  }

  [[nodiscard]] bool hasGates() const { return !gates_.empty(); }

  /// The funnel algorithm: from each knot, the slopes that pass all gates narrow until one of the two sides bends.
  Steps drawTight() {
    knots_ = {{{0, gates_[0].heights.low}, true}};
    for (size_t apex = 0; apex + 1 < gates_.size();) {
      const glm::dvec2 from = knots_.back().at;
      Interval slopes = kUnknown;
      size_t floor = apex;
      size_t ceiling = apex;
      size_t next = apex + 1;
      double slope = 0;
      for (;; ++next) {
        const Gate& gate = gates_[next];
        const double run = gate.distance - from.x;
        const Interval wanted{(gate.heights.low - from.y) / run, (gate.heights.high - from.y) / run};
        if (wanted.low > slopes.high || wanted.high < slopes.low) {
          std::tie(next, slope) =
              wanted.low > slopes.high ? std::pair(ceiling, slopes.high) : std::pair(floor, slopes.low);
          break;
        }
        if (wanted.low >= slopes.low) floor = next;
        if (wanted.high <= slopes.high) ceiling = next;
        slopes = slopes & wanted;
        slope = slopes.low;
        if (next + 1 == gates_.size()) break;
        co_yield 1;
      }
      while (++apex <= next) {
        const Gate& gate = gates_[apex];
        const double height =
            std::clamp(from.y + slope * (gate.distance - from.x), gate.heights.low, gate.heights.high);
        if (gate.isTurn || apex == next) knots_.push_back({{gate.distance, height}, gate.isTurn});
      }
      apex = next;
    }
  }

  /// Takes out the knots that do not earn their price, by moving one beside them.
  Steps simplify() {
    for (size_t before = 0; std::exchange(before, knots_.size()) != knots_.size();) {
      for (size_t i = 1; i + 1 < knots_.size(); ++i) {
        if (!knots_[i].isTurn && !dropFor(i, 1)) dropFor(i, -1);
        co_yield std::exchange(cost_, 10);
      }
    }
  }

  [[nodiscard]] std::vector<Vertex> vertices() const {
    std::vector<Vertex> vertices;
    for (const Knot& knot : knots_) {
      const auto after = gateFrom(knot.at.x);
      const auto before = after - (after == gates_.begin() ? 0 : 1);
      const double share = after == before ? 1 : (knot.at.x - before->distance) / (after->distance - before->distance);
      vertices.push_back({glm::mix(before->place, after->place, share), knot.at.y});
    }
    return vertices;
  }

 private:
  [[nodiscard]] std::vector<Gate>::const_iterator gateFrom(double distance) const {
    return std::ranges::lower_bound(gates_, distance, {}, &Gate::distance);
  }

  bool isClear(glm::dvec2 a, glm::dvec2 b) {
    if (a.x > b.x) std::swap(a, b);
    for (auto gate = gateFrom(a.x); gate != gates_.end() && gate->distance <= b.x; ++gate, ++cost_) {
      if (!gate->heights.grown(1e-9).holds(a.y + (b.y - a.y) * (gate->distance - a.x) / (b.x - a.x))) return false;
    }
    return gateFrom(a.x)->layer.holds(a.y) && gateFrom(b.x)->layer.holds(b.y);
  }

  /// Lengthens the leg that ends at a knot, until it meets its neighbour on one side, or the leg beyond that.
  bool dropFor(size_t index, int side) {
    const auto dropped = knots_.begin() + static_cast<ptrdiff_t>(index);
    const size_t moved = index + static_cast<size_t>(side);
    if (moved == 0 || moved + 1 == knots_.size()) return false;
    const auto [a, b, c, d] = std::array{dropped[-side].at, dropped->at, dropped[side].at, dropped[2 * side].at};
    const double share = dropped[side].isTurn ? (c.x - a.x) / (b.x - a.x) : cross(d - a, d - c) / cross(b - a, d - c);
    const glm::dvec2 meeting(dropped[side].isTurn ? c.x : std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share));
    const auto costOf = [](glm::dvec2 leg) { return glm::length(leg) + kClimbPrice * std::abs(leg.y); };
    const double most = costOf(b - a) + costOf(c - b) + costOf(d - c) + 2 * kTurnPrice;
    for (const glm::dvec2& at : {c, meeting}) {
      if ((at.x - a.x) * (d.x - at.x) > 0 && costOf(at - a) + costOf(d - at) < most && isClear(a, at) &&
          isClear(at, d)) {
        dropped[side].at = at;
        knots_.erase(dropped);
        return true;
      }
    }
    return false;
  }

  LegWalk& walk_;
  std::vector<Gate> gates_;
  std::vector<Knot> knots_;
  double cost_ = 0;
};

}  // namespace

Steps fitProfile(LegWalk& walk, std::vector<Vertex>& track) {
  Profile profile(walk);
  co_yield profile.findGates(track);
  if (!profile.hasGates()) co_return track.clear();
  co_yield profile.drawTight();
  co_yield profile.simplify();
  track = profile.vertices();
}

}  // namespace bdg::plan
