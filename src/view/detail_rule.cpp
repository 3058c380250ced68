#include "view/detail_rule.h"

#include <algorithm>

namespace bdg {

DetailRule::Step DetailRule::stepBetween(TileKind kind, const TileResolution& parent, const TileResolution& child,
                                         double error) const {
  // A shell takes several steps within one level. All but the first lead on to the next level.
  const int level = child.level > parent.level ? child.level : std::min(child.level + 1, options_.level);
  Step step{.error = error};
  bool isAmongNamed = false;
  for (int named = 1; named <= kFinestLevel; ++named) {
    const std::optional<double>& distance = options_.distances[named];
    if (distance && named >= level) step.namedDistance = std::max(step.namedDistance, *distance);
    isAmongNamed = isAmongNamed || (distance && named <= level);
  }
  // The steps of a shell's outline may be half as large as cells, since they are not to be counted.
  if (!isAmongNamed) step.cellMetres = toHeight(kind == TileKind::Boxes ? child.step.z : 2 * child.step.y);
  return step;
}

DetailRule::Step DetailRule::stepOfCluster(const TileResolution& parent, const TileResolution& child,
                                           Int column) const {
  Step step = stepBetween(TileKind::Shell, parent, child, 0);
  if (step.cellMetres > 0) step.cellMetres = nominalMetres(column);
  return step;
}

uint8_t DetailRule::choose(const Step& step, double distance, uint8_t previous) const {
  constexpr double kNearest = 1e-6;
  distance = std::max(distance, kNearest);
  // Each reason for detail, as a share of its own threshold.
  const double onScreen = std::max(step.cellMetres / options_.cellSize, step.error * frustums_.camera().height);
  const double size = std::max(onScreen / frustums_.viewportHeightAt(distance), step.namedDistance / distance);
  return LevelChooser(options_.hysteresis).choose(size, std::array{1.0}, previous);
}

}  // namespace bdg
