// Compiled for speed.

#include "plan/leg_walk.h"

namespace bdg::plan {

bool LegWalk::cross(const FreeSquare& square, Place end, double metres, double most) {
  const auto count = static_cast<uint32_t>(passes_.size());
  for (const Layer& layer : square.layers) {
    Pass best{layer, 0, kUnlimited, end};
    for (uint32_t i = latest_; i < count; ++i) {
      const Pass& last = passes_[i];
      if ((last.heights & layer).empty()) continue;
      const double height = std::clamp(last.height, layer.low, layer.high);
      const double cost = last.cost + kClimbPrice * std::abs(height - last.height) + metres * layer.price;
      if (cost < best.cost) best = {layer, height, cost, end, i};
    }
    if (best.cost < most) passes_.push_back(best);
  }
  latest_ = count;
  return passes_.size() > count;
}

Steps LegWalk::walk(Vertex from, Place to, double most, Fit fit) {
  passes_.assign(1, {{from.height, from.height}, from.height});
  latest_ = 0;
  pieces_.clear();
  space_.area().cut(from.place, to, pieces_);
  co_yield 40.0 * static_cast<double>(pieces_.size());

  Place start = from.place;
  for (const Place& end : pieces_) {
    const Place way = end - start;
    const double metres = space_.area().distance(start, end);
    glm::i64vec2 tick(glm::floor(start));
    for (double share = 0; share < 1;) {
      static const FreeSquare kOutside;
      const FreeSquare* square = &kOutside;
      while (space_.holds(tick.x, tick.y) && (square = space_.squareAt(tick.x, tick.y, fit)) == nullptr) {
        co_yield Steps::kCostOfStep;
      }
      const glm::i64vec2 low(space_.key().x, space_.key().y);
      const glm::i64vec2 high = low + space_.key().size();
      const auto exitAlong = [&](int axis) {
        if (way[axis] == 0) return kUnlimited;
        return (static_cast<double>(way[axis] > 0 ? high[axis] : low[axis]) - start[axis]) / way[axis];
      };
      const glm::dvec2 exits(exitAlong(0), exitAlong(1));
      const int axis = exits.x <= exits.y ? 0 : 1;
      const double exit = std::clamp(exits[axis], share, 1.0);
      const Place place = start + way * exit;
      if (!cross(*square, place, metres * (exit - std::exchange(share, exit)), most)) co_return;

      // It goes on through a side, never a corner, and rounding never takes it back.
      const int across = 1 - axis;
      const auto beside = static_cast<Int>(std::floor(place[across]));
      tick[axis] = way[axis] > 0 ? high[axis] : low[axis] - 1;
      tick[across] = way[across] > 0 ? std::clamp(beside, tick[across], high[across] - 1)
                                     : std::clamp(beside, low[across], tick[across]);
      co_yield space_.takeCost();
    }
    start = end;
  }
}

const LegWalk::Pass* LegWalk::arrival(std::optional<double> height) const {
  const Pass* best = nullptr;
  for (const Pass& pass : std::span(passes_).subspan(latest_)) {
    if ((!height || pass.heights.holds(*height)) && (best == nullptr || pass.cost < best->cost)) best = &pass;
  }
  return best;
}

double LegWalk::costTo(double height) const {
  const Pass* pass = arrival(height);
  return pass != nullptr ? pass->cost + kClimbPrice * std::abs(height - pass->height) : kUnlimited;
}

}  // namespace bdg::plan
