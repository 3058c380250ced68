#pragma once

#include <array>
#include <cstdint>

#include "geo/oriented_box.h"

namespace bdg {

/// Exactly one of `fovY` and `orthographicHeight` is above 0.
struct Camera {
  Vec3 position{}, direction{}, up{};
  double width = 0, height = 0;   ///< Pixels.
  double fovY = 0;                ///< Radians.
  double orthographicHeight = 0;  ///< Metres.
  bool seesAll = false;           ///< Nothing is out of view: the camera stands for one over a flat map.

  bool operator==(const Camera&) const = default;
};

/// Throws unless the camera can be looked through.
void checkCamera(const Camera& camera);

/// Whether they differ by rounding at most. Cesium's camera, at rest, does so from frame to frame.
bool isAllButEqual(const Camera& a, const Camera& b);

enum class Visibility : uint8_t { Hidden, Partly, Wholly };

/// What a camera sees: the inside of its four sides, ahead of it and short of the horizon. There is no far plane.
class Frustum {
 public:
  Frustum() = default;
  /// A `margin` of 0.1 makes the picture a tenth wider and taller, and moves each side out by some metres as well.
  explicit Frustum(const Camera& camera, double margin = 0);

  /// Never `Hidden` for a box of which any part is in view.
  [[nodiscard]] Visibility test(const OrientedBox& box) const;

  /// How many metres the viewport's height spans at a distance.
  [[nodiscard]] double viewportHeightAt(double distance) const { return heightAtEye_ + heightPerMetre_ * distance; }

  [[nodiscard]] const Vec3& eye() const { return eye_; }

 private:
  struct Plane {
    Vec3 inward{};
    double eyeDistance = 0;
  };

  [[nodiscard]] bool isBehindHorizon(const Vec3& point) const;

  Vec3 eye_{};
  bool seesAll_ = false;
  std::array<Plane, 5> planes_{};
  double heightAtEye_ = 0, heightPerMetre_ = 0;

  // The horizon is found in the space where the Earth is the unit sphere.
  Vec3 toUnitSphere_{}, scaledEye_{};
  double tangentSquared_ = 0;  ///< Of the distance from the eye to the horizon. Not above 0 if there is no horizon.
};

}  // namespace bdg
