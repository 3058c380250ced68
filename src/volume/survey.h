#pragma once

#include <span>

#include "polygon/outline.h"
#include "volume/limits.h"

namespace bdg {

/// A limit that is `height` metres above some surface.
struct SurveyedLimit {
  double height = 0;
  /// The surface above the ellipsoid at each point of the survey. None means the ellipsoid itself.
  std::span<const double> surface;
};

/// The points at which to sample the ground or the geoid under an outline, and the limits that the samples give.
class Survey {
 public:
  /// A zone that would need more patches than this gets larger ones.
  static constexpr double kMostPatches = 65'536;

  /// Patches are 1″ times a power of two: the largest that is at most `spacing` metres, give or take a tenth.
  Survey(const Outline& outline, double spacing);

  /// lon, lat, lon, lat, ….
  [[nodiscard]] std::vector<double> points() const;

  /// Each patch takes the lowest bottom and the highest top of its corners. Where the samples around it bend, it is
  /// widened by twice what a parabola through them would add between the corners.
  [[nodiscard]] Limits limits(const SurveyedLimit& lower, const SurveyedLimit& upper) const;

 private:
  [[nodiscard]] size_t indexOf(Int x, Int y) const {
    return static_cast<size_t>((y - grid_.low.y) * grid_.size().x + x - grid_.low.x);
  }
  /// The most that `sign` times a surface reaches on each patch.
  [[nodiscard]] std::vector<double> peaksOf(std::span<const double> surface, double sign) const;

  Int patchSize_ = 1;
  Box grid_;                   ///< Of patches, each with the point at its south-west corner.
  std::vector<bool> isUnder_;  ///< For each patch, whether the outline reaches it.
  std::vector<bool> isSampled_;
};

}  // namespace bdg
