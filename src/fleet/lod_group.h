#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "tiles/instances.h"
#include "view/exaggeration.h"
#include "view/level_chooser.h"

namespace bdg {

using Double4 = double __attribute__((vector_size(32)));

/// What instances stand on. A map's axes are height, x and y, in metres at the equator.
// Shared with web/.
enum class Surface : uint8_t { Globe, Equirectangular, Mercator };

/// Instances of one thing that has up to four meshes, from fine to coarse. It knows nothing of any camera.
class LodGroup {
 public:
  static constexpr size_t kMostLevels = 4;

  /// Metres: x to the right, y ahead and z up.
  struct Mesh {
    std::vector<double> positions, indices;
  };

  /// All but `positions` may be empty.
  struct Fleet {
    std::vector<double> positions;  ///< Longitude, latitude and height.
    std::vector<double> headings;   ///< Degrees clockwise from north.
    std::vector<double> pitches;    ///< Degrees, nose up.
    std::vector<double> rolls;      ///< Degrees, right side down.
    std::vector<double> scales;
    std::vector<double> colors;  ///< Red, green, blue and alpha.
  };

  /// The bounding spheres of four instances, side by side for SIMD.
  struct Spheres {
    Double4 x, y, z;
    Float4 radius;
  };

  /// The fleet on one surface.
  struct Layout {
    std::vector<Spheres> spheres;
    Instances instances;  ///< Each matrix is relative to the centre of its own sphere.
    Vec3 centre{};        ///< With `reach`, a sphere around them all.
    double reach = 0;
    Exaggeration exaggeration;  ///< It moves instances, and does not stretch them.
  };

  /// `sizes` has one share of the viewport's height for each mesh, below which it gives way to the next, or to none.
  LodGroup(std::span<const Mesh> meshes, std::span<const double> sizes, double hysteresis, double minimumPixelSize = 0);

  /// If it is refused, the old fleet stays.
  void setFleet(Fleet fleet);

  /// Made when first asked for, so that cameras share it, and a fleet that is never drawn costs no trigonometry.
  const Layout& layoutOn(Surface surface, const Exaggeration& exaggeration);

  [[nodiscard]] size_t levels() const { return levels_; }

  [[nodiscard]] double minimumPixelSize() const { return minimumPixelSize_; }

  /// Around all the meshes, on their axes.
  [[nodiscard]] const OrientedBox& box() const { return box_; }

  /// The level for an instance of this size. `levels()` means that it is too small to draw.
  [[nodiscard]] uint8_t choose(double size, uint8_t previous) const { return chooser_.choose(size, sizes_, previous); }

 private:
  size_t levels_;
  std::array<double, kMostLevels> sizes_{};
  LevelChooser chooser_;
  double minimumPixelSize_;
  /// The sphere around all the meshes. Were it the current mesh's, a choice would feed back into the next.
  OrientedBox box_;
  double radius_ = 0;

  Fleet fleet_;
  std::array<std::unique_ptr<Layout>, 3> layouts_;
};

}  // namespace bdg
