#pragma once

#include "geo/camera.h"
#include "view/exaggeration.h"

namespace bdg {

/// A camera's frustum three times over. Tiles come in by the exact one, zones by the next, and both go out by the
/// widest, so that nothing at the picture's edge comes and goes as the camera sways. Boxes are taken as they are drawn.
class CullFrustums {
 public:
  CullFrustums() = default;
  CullFrustums(const Camera& camera, const Exaggeration& exaggeration)
      : camera_(camera), exaggeration_(exaggeration), exact_(camera), wider_(camera, 0.1), widest_(camera, 0.2) {}

  [[nodiscard]] const Camera& camera() const { return camera_; }
  [[nodiscard]] double viewportHeightAt(double distance) const { return exact_.viewportHeightAt(distance); }
  [[nodiscard]] double distanceTo(const OrientedBox& box) const {
    return exaggeration_.scale == 1 ? box.distanceTo(camera_.position)
                                    : exaggeration_.apply(box).distanceTo(camera_.position);
  }

  [[nodiscard]] Visibility testExactly(const OrientedBox& box) const { return test(exact_, box); }
  [[nodiscard]] Visibility testTile(const OrientedBox& tile, bool isIncumbent) const {
    return test(isIncumbent ? widest_ : exact_, tile);
  }
  [[nodiscard]] bool isNear(const OrientedBox& zone, bool isIncumbent) const {
    return test(isIncumbent ? widest_ : wider_, zone) != Visibility::Hidden;
  }

  /// Whether something that was not near must now be drawn.
  [[nodiscard]] bool hasComeIn(const OrientedBox& zone) const {
    return testExactly(zone) != Visibility::Hidden && isNear(zone, false);
  }

 private:
  /// A frustum keeps some boxes that are just out of view, and a narrow one may keep one that the widest does not. So
  /// a box comes in only if it may also stay.
  [[nodiscard]] Visibility test(const Frustum& frustum, const OrientedBox& box) const {
    const OrientedBox drawn = exaggeration_.apply(box);
    const Visibility visibility = frustum.test(drawn);
    const bool mayStay =
        visibility != Visibility::Partly || &frustum == &widest_ || widest_.test(drawn) != Visibility::Hidden;
    return mayStay ? visibility : Visibility::Hidden;
  }

  Camera camera_;
  Exaggeration exaggeration_;
  Frustum exact_, wider_, widest_;
};

}  // namespace bdg
