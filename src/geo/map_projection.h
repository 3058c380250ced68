#pragma once

#include "geo/projection.h"

namespace bdg {

/// A web map in one frame, as MapLibre describes it. It is a Web Mercator plane, a sphere, or a blend of the two.
struct WebMap {
  glm::dmat4 toClip{1};      ///< From the eye's space, whose unit is a pixel at `centre`.
  glm::dmat4 fromPlane{1};   ///< To clip space, from the world's square: x east, y south, z in x's units at `centre`.
  glm::dmat4 fromSphere{1};  ///< To clip space, from the unit sphere: y to the north pole, z to longitude 0.
  double globeness = 0;      ///< The sphere's share of the blend. The matrix that has no share is not read.
  double far = 0;            ///< In the unit of `toClip`.
  glm::dvec2 size{};
  /// The middle of the map, and the height above the ellipsoid that its own heights count from.
  Position centre;
  double exaggeration = 0;  ///< 0 if it has no terrain.
  bool hasWorldCopies = true;
};

/// A map's longitudes and latitudes are the Earth's. Its heights count from its own surface, and may be exaggerated.
class MapProjection final : public Projection {
 public:
  explicit MapProjection(const WebMap& map);

  [[nodiscard]] const MapUniforms* map() const override { return &uniforms_; }
  void place(const Vec3& origin, double radius, std::vector<Placement>& placements) const override;
  [[nodiscard]] std::vector<Vec3> lineOfSight(glm::dvec2 pixel, double depth) const override;

  /// How far ahead of the eye a place is. Its height is the map's.
  [[nodiscard]] double depthOf(const Position& onMap) const;

 private:
  /// Longitude, latitude and the map's height. The longitude runs on into the world's copies.
  using MapPoint = glm::dvec3;

  [[nodiscard]] double toMapHeight(double height) const { return (height - map_.centre.height) * heightScale_; }
  [[nodiscard]] Vec3 onPlane(const MapPoint& point) const;
  [[nodiscard]] Vec3 toEye(const MapPoint& point) const;
  [[nodiscard]] MapPoint toMap(const Vec3& seen) const;
  [[nodiscard]] Vec3 toEarth(const Vec3& seen) const;

  /// The depth at which a ray has passed all airspace.
  [[nodiscard]] double reachOf(const Ray& ray) const;
  void fitCamera();
  void addChords(const Ray& ray, double from, double to, int splits, std::vector<Vec3>& line) const;
  [[nodiscard]] bool isOutOfView(const Vec3& seen, double radius) const;

  WebMap map_;
  double heightScale_;
  double planeMetres_;  ///< The width of the world, at the scale of the map's centre.
  double far_ = 0;      ///< Metres.
  glm::dmat4 fromPlane_{1}, fromSphere_{1}, toPlane_{1}, toSphere_{1};  ///< To and from the eye's space.
  double westmost_ = 0, eastmost_ = 0;                                  ///< Of the plane's x, as far as it shows.
  MapUniforms uniforms_;
};

}  // namespace bdg
