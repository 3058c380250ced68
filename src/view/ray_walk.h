#pragma once

#include "code/cell.h"
#include "view/exaggeration.h"
#include "volume/volume.h"

namespace bdg {

/// A ray through a scene whose heights may be exaggerated.
struct SceneRay {
  Ray ray;
  Exaggeration exaggeration;

  /// The true position of what is drawn at a distance along it.
  [[nodiscard]] Position at(double distance) const;

  /// The distances between which it is below a true height. The first is 0 if it starts there.
  [[nodiscard]] std::optional<std::pair<double, double>> below(double height) const;

  /// The distance at which it first passes through a true height.
  [[nodiscard]] std::optional<double> crossing(double height) const;
};

struct CellOnRay {
  Cell cell;
  double distance = 0;  ///< To the face that shows it.
};

/// The first of a volume's own cells that a ray enters between two distances. If it is in one from the start, and
/// `mayStartInside`, it is the last before the ray leaves it or ends.
std::optional<CellOnRay> walkRay(const Volume& volume, int level, const SceneRay& ray, double near, double far,
                                 bool mayStartInside);

/// The volume's own cell at a position, if it has one.
std::optional<Cell> cellOfVolumeAt(const Volume& volume, int level, const Position& position);

}  // namespace bdg
