#pragma once

#include "polygon/outline.h"
#include "query/aircraft.h"
#include "volume/volume.h"

namespace bdg {

class CellVolume;
class CombinedVolume;
class Corridor;
class Extrusion;
class Prism;

/// Finds the straight distance from an aircraft to the nearest of some volumes, and never overstates it.
///
/// It measures on a map that is true at the aircraft, and takes off what that map could add. Where limits are not
/// level, and in a combined volume, it halves boxes until they are within a tolerance.
class DistanceSearch {
 public:
  /// With a `time`, only that part of a timed corridor counts which is occupied then.
  DistanceSearch(const Aircraft& aircraft, double range, std::optional<double> time);

  /// Returns whether the volume is within range, and nearer than all before it.
  bool approach(const Volume& volume);

  /// Metres. Infinity if nothing was within range.
  [[nodiscard]] double distance() const;

  [[nodiscard]] bool hasFound() const { return hasFound_; }

  /// Nothing farther than this on the map counts any more.
  [[nodiscard]] double radius() const { return radius_; }
  /// The aircraft's place in ticks, and no more than the map's metres in a tick along each axis.
  [[nodiscard]] const glm::dvec3& ticks() const { return ticks_; }
  [[nodiscard]] const glm::dvec3& scale() const { return scale_; }
  /// Holds all that is within the radius.
  [[nodiscard]] Box reach() const;

 private:
  /// Metres by which a search by halves may fall short.
  static double toleranceAt(double distance) { return 0.25 + distance / 200; }
  static std::pair<Box, Box> halvesAlong(const Box& box, int axis) {
    std::pair halves(box, box);
    halves.first.high[axis] = halves.second.low[axis] = box.low[axis] + box.size()[axis] / 2;
    return halves;
  }

  void measure(const Volume& volume);
  void toSmallPrism(const Prism& prism);
  void toExtruded(const Extrusion& extrusion, const Outline* outline, const Box& footprint, double atLeast);
  void toCells(const CellVolume& cells);
  void toCorridor(const Corridor& corridor);
  void toCombined(const CombinedVolume& combined);
  void toParts(const CombinedVolume& combined, const Box& box, double atLeast);

  /// Metres on the map.
  [[nodiscard]] glm::dvec2 offsetOf(const Point& point) const;
  [[nodiscard]] double squaredAcrossTo(const Rect& rect) const;
  [[nodiscard]] double acrossTo(const Outline& outline, const Rect& within, double most) const;
  [[nodiscard]] double upTo(double bottom, double top) const;
  [[nodiscard]] double to(const Box& box) const;
  [[nodiscard]] double onMap(double metres) const { return metres / (1 - shrink_ * metres); }
  void offer(double distance);

  double height_;
  std::optional<double> time_;
  glm::dvec3 ticks_, scale_;
  Point point_;        ///< At the turn of the volume in hand.
  double shrink_ = 0;  ///< What is `d` away on the map is at least `d / (1 + shrink_ * d)` away.
  double radius_;
  bool hasFound_ = false;
};

}  // namespace bdg
