// Compiled for speed.

// What each kind of keep-out zone takes from a column.

#include "plan/column.h"
#include "volume/ground_needs.h"

namespace bdg::plan {

Interval Column::periodOf(const TimedZone& timed) const {
  const double distance = area_.distance(area_.ends()[0], square_->centre);
  const double perMetre = 1000 / request_.speed;
  return Interval{timed.times.low + std::max(distance - square_->radius, 0.0) * perMetre,
                  timed.times.high + (distance + square_->radius) * perMetre}
      .grown(request_.margins.time);
}

bool Column::avoid(const Obstacle& obstacle) {
  const Box& reach = cellReach_;
  const Box& extent = obstacle.extent;
  heights_.cost += 1;
  if (extent.low.x >= reach.high.x || extent.high.x <= reach.low.x || extent.low.y >= reach.high.y ||
      extent.high.y <= reach.low.y) {
    return false;
  }
  if (obstacle.volume->role() == Role::KeepIn) return true;
  if (obstacle.timed != nullptr && obstacle.scheduled->schedule.activeIn(periodOf(*obstacle.timed)).empty())
    return false;
  if (obstacle.corridor != nullptr) return avoidCorridor(obstacle);
  return obstacle.prism != nullptr ? avoidPrism(obstacle) : avoidCells(obstacle);
}

bool Column::avoidPrism(const Obstacle& obstacle) {
  const double cell = request_.cellSize();
  const Limits& limits = obstacle.prism->limits();
  const auto matters = [&](const Spread& heights) {
    return (isFinest_ ? free_ : possible_)
        .overlaps(heights.somewhere.grown(request_.margins.vertical + verticalSlack_ + cell));
  };
  // Level limits are a quicker test than the outline, and those that follow the ground a slower one.
  if (limits.isLevel()) {
    const Spread heights = heights_.between(limits);
    if (!matters(heights)) return false;
    // It can take nothing more from this square, and is left for the quarters.
    if (square_->radius > square_->margin &&
        !free_.overlaps(heights.somewhere.grown(request_.margins.vertical + cell + verticalSlack_))) {
      block(heights, Contact::Somewhere);
      return true;
    }
  }
  heights_.cost += 15;
  const bool hasFewCells = request_.level && square_->key.size() <= 4 * stepOf(*request_.level).y;
  const Contact contact = hasFewCells && scansCells_ ? square_->contactWithCells(obstacle, stepOf(*request_.level))
                                                     : square_->contactWith(obstacle, 1.5 * cell);
  if (contact == Contact::Nowhere) return false;
  if (request_.level && !scansCells_) return avoidCells(obstacle);
  if (!matters(heights_.between(limits))) return false;
  block(heights_.between(limits, request_.level), contact);
  return true;
}

bool Column::avoidCorridor(const Obstacle& obstacle) {
  const IndexedRoute& route = obstacle.corridor->route();
  const Box reach = boxOver(reach_);
  const bool isMoving = obstacle.timed != nullptr && asMoving(*obstacle.corridor) != nullptr;
  const Interval period = isMoving ? periodOf(*obstacle.timed) : Interval();
  const double cell = request_.cellSize();
  bool isNear = false;
  IndexedRoute::Near pieces(route, reach, isMoving ? std::optional(period) : std::nullopt);
  while (const std::optional<uint32_t> next = pieces.next()) {
    const uint32_t index = *next;
    const Segment segment = route.segment(index);
    const Interval shares = isMoving ? segment.during(Intervals(period)).hull() : kThroughout;
    if (shares.empty()) continue;
    const Place turn(firstTurnAt(route.reachOf(index), reach).low.x - route.reachOf(index).low.x, 0);
    const Place from = toPlace(segment.from.position) + turn;
    const Place way = toPlace(segment.to.position) + turn - from;
    const double width = segment.margins.horizontal + 1.5 * cell;
    const Contact contact = square_->contactWith(from + way * shares.low, from + way * shares.high, width);
    heights_.cost += 30;
    if (contact == Contact::Nowhere) continue;

    // Of a piece that climbs, only the part beside the square counts.
    Interval beside = shares;
    if (const double length = glm::length(way * scale_); length > 0) {
      const double middle = glm::dot((square_->centre - from) * scale_, way * scale_) / (length * length);
      const Interval near = Interval{middle, middle}.grown(1.01 * (square_->radius + square_->margin + width) / length);
      beside = {std::clamp(near.low, shares.low, shares.high), std::clamp(near.high, shares.low, shares.high)};
    }
    const Interval heights = segment.heights(beside).grown(cell);
    const bool isLevel =
        std::abs(segment.to.position.height - segment.from.position.height) * (beside.high - beside.low) < 2;
    block(heights_.of(heights), isLevel || square_->key.size() <= request_.resolution() ? contact : Contact::Somewhere);
    isNear = true;
  }
  return isNear;
}

bool Column::avoidCells(const Obstacle& obstacle) {
  const Volume& volume = *obstacle.volume;
  const Int size = square_->key.size();
  if (size > kDegree / 8) {
    heights_.noteLack(SquareHeights::Lack::TooLarge);
    return true;
  }

  // Cells of a quarter of the square's width will do, and none need be finer than those that `checkRoute` meets.
  const Int3& cell = stepOf(request_.level.value_or(8));
  const Int across = std::max(size / 4, reach_.size().y / 256);
  const Int3 step = cell * Int3(std::max<Int>(across / cell.x, 1), std::max<Int>(across / cell.y, 1), 1);
  const Int3 shift(obstacle.shift, 0, 0);
  const auto avoidIn = [&](const Box& area, const Int3& lattice, Containment containment, Contact contact) {
    const Window window =
        Window::over(volume.underCeiling((boxOver(area) + shift).roundedOut(lattice), lattice), lattice);
    if (!isGroundAffordable(volume, window))
      heights_.noteLack(SquareHeights::Lack::TooLarge);
    else if (!requestGround(volume, window))
      heights_.noteLack(SquareHeights::Lack::Samples);
    if (heights_.lack() != SquareHeights::Lack::Nothing) return false;

    bool isNear = false;
    heights_.cost += 300 + 20 * static_cast<double>(window.cells.size().y);
    for (const Span& span : volume.cover(window, containment)) {
      const Box box = span.cells() * lattice + -shift;
      if (contact == Contact::Everywhere ? !flattened(box).contains(square_->key.box()) : !square_->touches(box))
        continue;
      const bool isEndless = volume.isUnlimited() && box.high.z >= volume.bounds().high.z - lattice.z;
      block(heights_.of({toHeight(box.low.z), isEndless ? kUnlimited : toHeight(box.high.z)}), contact);
      isNear = true;
    }
    return isNear;
  };
  const int roofs = roofs_;
  if (!avoidIn(reach_, step, Containment::Overlap, Contact::Somewhere)) return false;
  roofs_ = std::min(roofs_, roofs + 1);
  if (isFinest_) return true;
  // A square within one cell is filled by it.
  if (size <= cell.y)
    avoidIn(square_->key.box(), cell, Containment::Overlap, Contact::Everywhere);
  else
    avoidIn(square_->key.box(), {size, size, cell.z}, Containment::Inside, Contact::Everywhere);
  return true;
}

}  // namespace bdg::plan
