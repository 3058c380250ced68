#pragma once

#include <optional>
#include <span>

#include "geo/camera.h"

namespace bdg {

/// Where a camera is, and how it is turned. It never rolls.
struct Pose {
  Position position;
  double heading = 0;             ///< Degrees clockwise from north.
  double pitch = -90;             ///< Degrees above the horizontal.
  double orthographicHeight = 0;  ///< Metres. 0 for perspective.
};

/// Moves a camera about the Earth as a hand would. A gesture begins with `grab`, and works on the point it took hold
/// of. Pixels count from the top left corner.
class Navigator {
 public:
  static constexpr double kFovY = 45 * kRadiansPerDegree;

  [[nodiscard]] const Pose& pose() const { return pose_; }
  void setPose(const Pose& pose) { pose_ = pose; }
  void resize(glm::dvec2 pixels) { size_ = pixels; }

  [[nodiscard]] Camera camera() const;
  [[nodiscard]] Ray rayAt(glm::dvec2 pixel) const;

  /// Fills the picture with the boxes, or with the Earth if there are none. The wider they lie, the steeper it looks.
  void frame(std::span<const OrientedBox> boxes, double heading, double pitch);

  /// Takes hold of `thing`, if one is seen at the pixel, or else of the ground there.
  void grab(glm::dvec2 pixel, const std::optional<Position>& thing);

  /// Brings the held point under another pixel, at the same height of the camera.
  void pan(glm::dvec2 pixel);

  /// Turns about the held point by some degrees. With only sky in hand, it looks around instead.
  void orbit(double heading, double pitch);

  /// Multiplies the distance to the held point, which stays under its pixel. Walls slow it, and the ground stops it.
  void zoom(double factor);

  /// The held point keeps its size on the screen.
  void setOrthographic(bool isOrthographic);

 private:
  /// Does nothing, and returns false, if that would take the camera into the ground or too far out.
  bool moveTo(const Vec3& eye, const Vec3& right, const Vec3& ahead);
  /// Where a pixel's ray meets the level of the held point. None if it misses that, or only grazes it.
  [[nodiscard]] std::optional<Vec3> verticalUnder(glm::dvec2 pixel) const;
  /// Moves the camera until that is `vertical`.
  void pin(glm::dvec2 pixel, const Vec3& vertical);
  /// Carries the camera over the Earth, by the rotation that turns one vertical into another.
  void carry(const Vec3& from, const Vec3& to);
  [[nodiscard]] double metresPerPixel() const;

  Pose pose_;
  glm::dvec2 size_{1};

  glm::dvec2 pixel_{};  ///< Of the held point.
  Vec3 held_{};
  bool holdsSky_ = true;
};

}  // namespace bdg
