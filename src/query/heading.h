#pragma once

#include "flight/sweep.h"
#include "query/aircraft.h"
#include "volume/prism.h"

namespace bdg {

/// A stretch of an aircraft's way ahead, so short that it is straight in longitude and latitude to within `slack`.
/// Answers are in shares of it. Prisms, which most zones are, need no `Sweep` and so no trigonometry.
class Heading {
 public:
  static constexpr double kMostMetres = 500;

  /// With a `start`, in milliseconds since 1970, it meets a timed corridor only while that is occupied.
  Heading(const Aircraft& aircraft, double seconds, std::optional<double> start);

  [[nodiscard]] const Position& end() const { return end_; }
  [[nodiscard]] const Box& reach() const { return reach_; }

  /// False only if it stays clear of a box, which is `shift` ticks east of where it would be at the reach's turn.
  [[nodiscard]] bool mayPass(const Box& box, Int shift) const;

  /// No later than the first of the shares `among` at which it touches a volume. Infinity if it does not.
  [[nodiscard]] double firstTouch(const Volume& volume, const Intervals& among) const;

  /// If so, the volume holds it all the way. If not, it still may.
  [[nodiscard]] bool plainlyStaysIn(const Volume& volume) const;

  [[nodiscard]] Sweep sweep() const;

 private:
  [[nodiscard]] Point pointAt(double share, Int shift) const;
  [[nodiscard]] double firstEdge(const Outline& outline, Int shift, Interval among) const;

  Position start_, end_;
  double seconds_, length_, slack_;
  std::optional<double> startTime_;
  glm::dvec2 from_, change_, metresPerTick_, slackTicks_;  ///< The first two are in ticks.
  Box reach_;
};

}  // namespace bdg
