#pragma once

#include "flight/segment.h"
#include "volume/volume.h"

namespace bdg {

/// What the aircraft sweeps on one segment, laid on the lattice, where its disc is an ellipse.
///
/// A degree is not quite the same length all over that ellipse. For `Overlap` it is made large enough for any of
/// them, and for `Inside` small enough.
class Capsule {
 public:
  /// `shift` is added to the segment's longitudes, in ticks.
  Capsule(const Segment& segment, Int shift, Containment containment);

  /// Appends its cells in a window, as boxes of one row. The cost follows the rows, times the layers that it climbs.
  void addCells(const Window& window, std::vector<Box>& boxes) const;

  /// The box around what it has in a box. It may be empty.
  [[nodiscard]] Box partIn(const Box& box) const;

 private:
  /// The shares of the way at which the ellipse's bounds overlap a box's footprint.
  [[nodiscard]] Interval whileNear(const Box& box) const;

  /// How far it reaches along `axis`, over some shares of the way, within a strip across the other axis. In ticks.
  [[nodiscard]] Interval reachAlong(int axis, const Interval& strip, const Interval& shares) const;

  /// Some layers, for each of which the aircraft holds each probe over the same shares of the way.
  /// `latest`, unless it is empty, has the place of each row's last box, which grows upward if it can.
  void addRows(const Window& window, std::span<const Interval> shares, std::span<size_t> latest,
               std::vector<Box>& boxes) const;

  Segment segment_;
  Containment containment_;
  glm::dvec2 start_, change_, radii_{};  ///< In ticks.
};

}  // namespace bdg
