#include "view/lod_view.h"

#include <algorithm>
#include <limits>

namespace bdg {
namespace {

constexpr double kOutOfView = -1;

/// Each sphere's diameter as a share of the viewport's height. The loop has no branch, so it becomes SIMD.
void measure(const LodGroup::Layout& layout, const Camera& camera, std::span<double> sizes) {
  const Frustum frustum(camera);
  const Vec3 eye = camera.position;
  const Vec3 ahead = glm::normalize(camera.direction);
  const Vec3 right = glm::normalize(glm::cross(ahead, camera.up));
  const Vec3 up = glm::cross(right, ahead);
  // A sphere clears a side of the frustum once it is its radius times the secant of the side's slant beyond it.
  const glm::dvec2 half(camera.width / camera.height / 2, 0.5);
  const glm::dvec2 slant = half * (frustum.viewportHeightAt(1) - frustum.viewportHeightAt(0));
  const glm::dvec2 secant = glm::sqrt(1.0 + slant * slant);
  const double anywhere = camera.seesAll ? std::numeric_limits<double>::infinity() : 0;

  for (size_t i = 0; i < sizes.size(); ++i) {
    const Vec3 centre = Vec3(layout.x[i], layout.y[i], layout.z[i]) - eye;
    const double depth = glm::dot(centre, ahead);
    const double reach = layout.radius[i] + anywhere;
    const glm::dvec2 limit = half * frustum.viewportHeightAt(depth) + reach * secant;
    const double beside =
        std::max(std::abs(glm::dot(centre, right)) - limit.x, std::abs(glm::dot(centre, up)) - limit.y);
    const double size = 2 * layout.radius[i] / frustum.viewportHeightAt(glm::length(centre));
    sizes[i] = std::max(beside, -depth - reach) > 0 ? kOutOfView : size;
  }
}

}  // namespace

std::span<const Instances> LodView::update(const Camera& camera, Surface surface) {
  checkCamera(camera);
  const LodGroup::Layout& layout = group_->layoutOn(surface);
  const size_t count = layout.instances.count;
  levels_.resize(count, LevelChooser::kUnknown);
  sizes_.resize(count);
  measure(layout, camera, sizes_);

  // Copies, since a store of a byte might change anything that is read through a pointer.
  const LodGroup& group = *group_;
  const std::span levels(levels_);
  const std::span sizes(sizes_);
  std::array<uint32_t, LodGroup::kMostLevels + 1> counts{};
  for (size_t i = 0; i < count; ++i) {
    if (sizes[i] != kOutOfView) ++counts[levels[i] = group.choose(sizes[i], levels[i])];
  }

  const size_t meshes = group.levels();
  std::array<Matrix*, LodGroup::kMostLevels> nextMatrix{};
  std::array<Float4*, LodGroup::kMostLevels> nextColor{};
  batches_ = {};
  for (size_t level = 0; level < meshes; ++level) {
    batches_[level] = Instances::allocate(Shape::Box, counts[level], camera.position);
    nextMatrix[level] = batches_[level].matrices().data();
    nextColor[level] = batches_[level].colors().data();
  }
  const Vec3 eye = camera.position;
  const std::span matrices = layout.instances.matrices();
  const std::span colors = layout.instances.colors();
  for (size_t i = 0; i < count; ++i) {
    const uint8_t level = levels[i];
    if (sizes[i] == kOutOfView || level == meshes) continue;
    const Float4 offset = toFloat4(Vec3(layout.x[i], layout.y[i], layout.z[i]) - eye);
    *nextMatrix[level]++ = {matrices[i].x, matrices[i].y, matrices[i].z, matrices[i].centre + offset};
    *nextColor[level]++ = colors[i];
  }
  return std::span(batches_).first(meshes);
}

}  // namespace bdg
