#pragma once

#include <glm/mat4x3.hpp>
#include <glm/mat4x4.hpp>
#include <vector>

#include "geo/camera.h"

namespace bdg {

/// Takes points near an origin to the eye's space. All that is large has been worked out in doubles, so floats will do
/// for the rest. shaders/viewer/ has the uniforms of the same names.
struct Placement {
  glm::vec3 offset{};  ///< The origin less the eye. A map has the others in its place.
  glm::mat4x3 fromPlane{}, fromSphere{};
  glm::vec4 bearings{};
  glm::vec3 radii{};
};

/// What is the same for all that is drawn on a map.
struct MapUniforms {
  float globeness = 0, heightScale = 1;
  float eyeHeight = 0;     ///< 0 if the map has terrain.
  float surfaceError = 0;  ///< Metres by which the surface in its depth buffer may be too high.
};

/// How the Earth lies before the eye in one frame. The eye's space is in metres: x to the right, y up and z backward.
/// Pixels count from the top left corner of the viewport.
class Projection {
 public:
  Projection(const Projection&) = delete;
  Projection& operator=(const Projection&) = delete;
  virtual ~Projection() = default;

  /// An Earth-fixed camera that sees all that is in the picture.
  [[nodiscard]] const Camera& camera() const { return camera_; }
  /// Turns Earth-fixed directions to that camera's axes.
  [[nodiscard]] glm::dmat3 toView() const;
  [[nodiscard]] const glm::dmat4& toClip() const { return toClip_; }
  [[nodiscard]] bool isPerspective() const { return toClip_[2][3] != 0; }
  /// In CSS pixels.
  [[nodiscard]] glm::dvec2 size() const { return size_; }
  /// If the depth of a distance d is y · log2(1 + x · d). Else 0, and `toClip` gives it.
  [[nodiscard]] glm::dvec2 logarithmicDepth() const { return logarithmicDepth_; }
  [[nodiscard]] virtual const MapUniforms* map() const { return nullptr; }

  /// Lists a placement for each time that a sphere on the Earth may show.
  virtual void place(const Vec3& origin, double radius, std::vector<Placement>& placements) const = 0;

  /// What a pixel shows, as Earth-fixed chords from the eye. They end `depth` metres ahead of it, if not before.
  [[nodiscard]] virtual std::vector<Vec3> lineOfSight(glm::dvec2 pixel, double depth) const = 0;

 protected:
  explicit Projection(glm::dvec2 size) : size_(size) {}

  /// In the eye's space. It starts at z = 0, and z falls by 1 for each unit along it.
  [[nodiscard]] Ray rayAt(glm::dvec2 pixel) const;

  Camera camera_;
  glm::dmat4 toClip_{1};
  glm::dvec2 size_;
  glm::dvec2 logarithmicDepth_{};
};

/// The Earth as it is.
class EarthProjection final : public Projection {
 public:
  /// With a logarithmic depth: 24 bits tell apart a millionth of any distance up to four million kilometres.
  explicit EarthProjection(const Camera& camera);

  /// From the matrices of another library. `toEye` starts from Earth-fixed metres, and may scale them evenly.
  /// `logarithmicFar` is the far distance of a logarithmic depth buffer, or 0. Throws if they are no camera's.
  EarthProjection(const glm::dmat4& toEye, const glm::dmat4& toClip, glm::dvec2 size, double logarithmicFar);

  void place(const Vec3& origin, double radius, std::vector<Placement>& placements) const override;
  [[nodiscard]] std::vector<Vec3> lineOfSight(glm::dvec2 pixel, double depth) const override;
};

/// From Earth-fixed metres to a world whose x runs east from `origin`, y up and z south.
glm::dmat4 toLocalWorld(const Position& origin);

}  // namespace bdg
