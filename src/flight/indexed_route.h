#pragma once

#include "base/bytes.h"
#include "base/intervals.h"
#include "code/box_tree.h"
#include "code/turns.h"
#include "flight/route.h"

namespace bdg {

/// The aircraft on its way from one fix to the next.
struct Segment {
  Fix from, to;
  Margins margins;
  bool isTimed = false;

  /// How far the aircraft reaches under and over the line.
  [[nodiscard]] double below() const { return margins.vertical + from.dip; }
  [[nodiscard]] double above() const { return margins.vertical + from.bulge; }

  /// On the geodesic, at a share of the way. Its longitude is within ±180°.
  [[nodiscard]] Fix at(double share) const;

  /// The heights and the times that the aircraft fills over some shares of the way.
  [[nodiscard]] Interval heights(const Interval& shares = kThroughout) const;
  [[nodiscard]] Interval period(const Interval& shares = kThroughout) const;

  /// The shares of the way at which the aircraft touches some heights, or some times.
  [[nodiscard]] Interval whileAt(const Interval& range) const;
  [[nodiscard]] Intervals during(const Intervals& periods) const;

  /// The least and the most metres in a degree, east and north, anywhere within the horizontal margin.
  [[nodiscard]] std::pair<glm::dvec2, glm::dvec2> scales() const;

  /// Holds all that the aircraft touches. Near a pole it is a whole turn wide.
  [[nodiscard]] Box reach() const;
};

/// The pieces of a course, indexed by place.
class IndexedRoute {
 public:
  /// Throws if the aircraft leaves the heights that have codes.
  explicit IndexedRoute(Route course);

  [[nodiscard]] const Route& course() const { return course_; }
  [[nodiscard]] size_t size() const { return reaches_.size(); }
  [[nodiscard]] Segment segment(size_t index) const {
    return {course_.fixes[index], course_.fixes[index + 1], course_.margins, course_.isTimed};
  }
  [[nodiscard]] const Box& reachOf(size_t index) const { return reaches_[index]; }
  [[nodiscard]] const BoxTree& tree() const { return tree_; }
  [[nodiscard]] const Box& reach() const { return tree_.nodes().front().bounds; }

  /// The indexes of the pieces whose reach overlaps a box at any turn of the Earth, in no order.
  [[nodiscard]] std::vector<uint32_t> near(const Box& box) const;
  /// Those of them that the aircraft may be on during a period.
  [[nodiscard]] std::vector<uint32_t> near(const Box& box, const Interval& period) const;

  void write(ByteWriter& out) const;
  static IndexedRoute read(ByteReader& in);

 private:
  Route course_;
  std::vector<Box> reaches_;
  BoxTree tree_;
};

}  // namespace bdg
