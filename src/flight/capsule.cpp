// Compiled for speed.

#include "flight/capsule.h"

#include "volume/limits.h"

namespace bdg {
namespace {

glm::dvec2 ticksOf(const Fix& fix) { return glm::dvec2(fix.position.lon, fix.position.lat) * double{kDegree}; }
Interval sidesOf(const Box& box, int axis) {
  return {static_cast<double>(box.low[axis]), static_cast<double>(box.high[axis])};
}
Int below(double value) { return static_cast<Int>(std::floor(value)); }
Int above(double value) { return static_cast<Int>(std::ceil(value)); }

/// What a shape must meet, across one axis of a cell, for the cell to belong: any of it, its centre, or both its ends.
class Probes {
 public:
  Probes(double low, double high, Containment containment) : size_(containment == Containment::Inside ? 2 : 1) {
    if (containment == Containment::Center) low = high = (low + high) / 2;
    items_ = {Interval{low, size_ == 2 ? low : high}, Interval{high, high}};
  }
  [[nodiscard]] std::span<Interval> items() { return {items_.data(), size_}; }

 private:
  std::array<Interval, 2> items_;
  size_t size_;
};

/// The greatest x, within a strip of y, of a unit disc that moves from `a` to `b`.
double farthestEast(glm::dvec2 a, glm::dvec2 b, const Interval& strip) {
  if (b.x < a.x) std::swap(a, b);
  const glm::dvec2 way = b - a;
  glm::dvec2 centre = b;
  if (way.y != 0) {
    // It gains until its eastern flank leaves the strip.
    const double flank = way.x / glm::length(way);
    centre = a + way * std::clamp(((way.y > 0 ? strip.high + flank : strip.low - flank) - a.y) / way.y, 0.0, 1.0);
  }
  const double outside = std::max({strip.low - centre.y, centre.y - strip.high, 0.0});
  return outside > 1 + 1e-9 ? -kUnlimited : centre.x + std::sqrt(std::max(1 - outside * outside, 0.0));
}

}  // namespace

Capsule::Capsule(const Segment& segment, Int shift, Containment containment)
    : segment_(segment),
      containment_(containment),
      start_(ticksOf(segment.from) + glm::dvec2(shift, 0)),
      change_(ticksOf(segment.to) - ticksOf(segment.from)) {
  const auto [least, most] = segment.scales();
  const double margin = segment.margins.horizontal;
  const glm::dvec2 degrees = containment == Containment::Overlap  ? (margin + kStray) / least
                             : containment == Containment::Center ? 2 * margin / (least + most)
                                                                  : std::max(margin - kStray, 1e-9) / most;
  radii_ = glm::min(degrees, 360.0) * double{kDegree};
  // It fills only the heights that it has wherever the surface that it follows may lie.
  if (containment == Containment::Inside) {
    segment_.from.dip = -segment.from.bulge;
    segment_.from.bulge = -segment.from.dip;
  }
}

Interval Capsule::whileNear(const Box& box) const {
  const auto along = [&](int axis) {
    return whileWithin(start_[axis], start_[axis] + change_[axis], sidesOf(box, axis).grown(radii_[axis] + 1));
  };
  return along(0) & along(1);
}

Interval Capsule::reachAlong(int axis, const Interval& strip, const Interval& shares) const {
  if (shares.empty()) return {};
  const int across = 1 - axis;
  const glm::dvec2 way(change_[axis] / radii_[axis], change_[across] / radii_[across]);
  const Interval band{(strip.low - start_[across]) / radii_[across], (strip.high - start_[across]) / radii_[across]};
  const glm::dvec2 mirrored(-way.x, way.y);
  return {start_[axis] - radii_[axis] * farthestEast(mirrored * shares.low, mirrored * shares.high, band),
          start_[axis] + radii_[axis] * farthestEast(way * shares.low, way * shares.high, band)};
}

void Capsule::addCells(const Window& window, std::vector<Box>& boxes) const {
  const Interval near = whileNear(window.cells * window.step);
  if (near.empty()) return;
  const Int step = window.step.z;
  const Interval heights = segment_.heights(near);
  const Layers layers = layersOf({heights.low, heights.high}, step, containment_);
  const double lowestTop =
      std::min(segment_.heights({near.low, near.low}).high, segment_.heights({near.high, near.high}).high);
  const Int lastAlike =
      change_ == glm::dvec2(0) ? layers.high : layersOf({heights.low, lowestTop}, step, containment_).high;

  Window group = window;
  const Interval rows = reachAlong(1, sidesOf(window.cells * window.step, 0), near);
  if (rows.empty()) return;
  group.cells.low.y = std::max(below(rows.low / static_cast<double>(window.step.y)), window.cells.low.y);
  group.cells.high.y = std::min(above(rows.high / static_cast<double>(window.step.y)), window.cells.high.y);
  if (group.cells.empty()) return;
  std::vector<size_t> latest;
  const Int top = std::min(layers.high, window.cells.high.z);
  for (Int z = std::max(layers.low, window.cells.low.z); z < top; z = group.cells.high.z) {
    Probes probes(toHeight(z * step), toHeight((z + 1) * step), containment_);
    bool isThroughout = true;
    for (Interval& probe : probes.items()) {
      probe = change_ == glm::dvec2(0) ? near : segment_.whileAt(probe) & near;
      isThroughout = isThroughout && probe == near;
    }
    group.cells.low.z = z;
    group.cells.high.z = isThroughout ? std::clamp(lastAlike, z + 1, top) : z + 1;
    if (group.cells.high.z < top) latest.resize(static_cast<size_t>(group.cells.size().y), SIZE_MAX);
    addRows(group, probes.items(), latest, boxes);
  }
}

void Capsule::addRows(const Window& window, std::span<const Interval> shares, std::span<size_t> latest,
                      std::vector<Box>& boxes) const {
  const glm::dvec2 step(window.step);
  const Box& cells = window.cells;
  const Interval rows = reachAlong(1, sidesOf(cells * window.step, 0), shares.front());
  if (rows.empty()) return;
  const Int north = std::min(above(rows.high / step.y), cells.high.y);
  for (Int y = std::max(below(rows.low / step.y), cells.low.y); y < north; ++y) {
    const double south = static_cast<double>(y) * step.y;
    Probes strips(south, south + step.y, containment_);
    Interval run{-kUnlimited, kUnlimited};
    for (const Interval& strip : strips.items()) {
      for (const Interval& each : shares) run = run & reachAlong(0, strip, each);
    }
    if (run.empty()) continue;

    // Cells that it fills, or whose centre it holds, are those that overlap a run shorter by a cell or by a half.
    const double inset = containment_ == Containment::Overlap ? 0 : containment_ == Containment::Center ? 0.5 : 1;
    const Box box = cells & Box{{below(run.low / step.x + inset), y, cells.low.z},
                                {above(run.high / step.x - inset), y + 1, cells.high.z}};
    if (box.empty()) continue;
    if (!latest.empty()) {
      size_t& place = latest[static_cast<size_t>(y - cells.low.y)];
      if (place != SIZE_MAX && boxes[place].low.x == box.low.x &&
          boxes[place].high == Int3(box.high.x, y + 1, box.low.z)) {
        boxes[place].high.z = box.high.z;
        continue;
      }
      place = boxes.size();
    }
    boxes.push_back(box);
  }
}

Box Capsule::partIn(const Box& box) const {
  const Interval shares = whileNear(box) & segment_.whileAt({toHeight(box.low.z), toHeight(box.high.z)});
  const Interval x = reachAlong(0, sidesOf(box, 1), shares);
  const Interval y = reachAlong(1, sidesOf(box, 0), shares);
  if (x.empty() || y.empty()) return {};
  const Interval heights = segment_.heights(shares);
  const Layers z = layersOf({heights.low, heights.high}, 1, Containment::Overlap);
  return box & Box{{below(x.low), below(y.low), z.low}, {above(x.high), above(y.high), z.high}};
}

}  // namespace bdg
