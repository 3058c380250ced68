#include "fleet/lod_view.h"

#include <algorithm>

namespace bdg {
namespace {

constexpr float kOutOfView = -1;

/// In metres.
double pixelAt(const Camera& camera, double distance) {
  return Frustum(camera).viewportHeightAt(distance) / camera.height;
}

float enlargement(float size, float leastSize) { return size > 0 ? std::max(leastSize / size, 1.0F) : 1; }

/// A camera's frustum, for four spheres at a time.
class SphereFrustum {
 public:
  /// No sphere is less than `leastSize` of the viewport's height across.
  SphereFrustum(const Camera& camera, float leastSize)
      : eye_(camera.position),
        ahead_(glm::normalize(camera.direction)),
        right_(glm::normalize(glm::cross(camera.direction, camera.up))),
        up_(glm::cross(right_, ahead_)),
        heightAtEye_(static_cast<float>(camera.orthographicHeight)),
        heightPerMetre_(static_cast<float>(2 * std::tan(camera.fovY / 2))),
        half_(camera.width / camera.height / 2, 0.5),
        secant_(glm::sqrt(1.0F + half_ * half_ * heightPerMetre_ * heightPerMetre_)),
        slack_(camera.seesAll ? std::numeric_limits<float>::infinity() : 0),
        leastSize_(leastSize) {}

  /// Each one's true diameter as a share of the viewport's height, or `kOutOfView`.
  [[nodiscard]] Float4 measure(const LodGroup::Spheres& spheres) const {
    const Float4 x = __builtin_convertvector(spheres.x - eye_.x, Float4);
    const Float4 y = __builtin_convertvector(spheres.y - eye_.y, Float4);
    const Float4 z = __builtin_convertvector(spheres.z - eye_.z, Float4);
    const Float4 depth = x * ahead_.x + y * ahead_.y + z * ahead_.z;
    const Float4 across = x * right_.x + y * right_.y + z * right_.z;
    const Float4 above = x * up_.x + y * up_.y + z * up_.z;

    const Float4 squared = x * x + y * y + z * z;
    const Float4 distance{std::sqrt(squared[0]), std::sqrt(squared[1]), std::sqrt(squared[2]), std::sqrt(squared[3])};
    const Float4 span = heightAtEye_ + heightPerMetre_ * distance;
    const Float4 least = leastSize_ / 2 * span;
    const Float4 reach = (spheres.radius > least ? spheres.radius : least) + slack_;
    const Float4 height = heightAtEye_ + heightPerMetre_ * depth;
    const Float4 widest = half_.x * height + secant_.x * reach;
    const Float4 highest = half_.y * height + secant_.y * reach;
    const auto isOutside =
        (depth < -reach) | (across > widest) | (across < -widest) | (above > highest) | (above < -highest);

    return isOutside ? Float4{} + kOutOfView : 2 * spheres.radius / span;
  }

 private:
  Vec3 eye_;
  glm::vec3 ahead_, right_, up_;
  float heightAtEye_, heightPerMetre_;
  glm::vec2 half_;    ///< Of the viewport, in its heights.
  glm::vec2 secant_;  ///< Of a side's slant. A sphere clears the side when it is this many radii off to that side.
  float slack_, leastSize_;
};

}  // namespace

// The choice never gets finer as the size falls. So between two sizes that kept a level, all do, and the chooser need
// only hear of the few instances that are outside those bands.
uint8_t LodView::choose(float size, uint8_t previous) {
  const uint8_t level = group_->choose(size, previous);
  if (level == previous) bands_[level] = {std::min(bands_[level].least, size), std::max(bands_[level].most, size)};
  return level;
}

std::span<const Instances> LodView::update(const Camera& camera, Surface surface, const Exaggeration& exaggeration) {
  checkCamera(camera);
  camera_ = camera;
  surface_ = surface;
  exaggeration_ = exaggeration;
  const auto leastSize = static_cast<float>(group_->minimumPixelSize() / camera.height);
  const LodGroup::Layout& layout = group_->layoutOn(surface, exaggeration);
  const uint32_t count = layout.instances.count;
  const size_t meshes = group_->levels();
  levels_.resize(count, LevelChooser::kUnknown);
  const std::span levels(levels_);
  const std::span spheres(layout.spheres);

  const Buffer scratch(spheres.size() * 2 * sizeof(Float4));
  const std::span measured(reinterpret_cast<Float4*>(scratch.bytes().data()), spheres.size());
  const SphereFrustum frustum(camera, leastSize);
  for (size_t i = 0; i < spheres.size(); ++i) measured[i] = frustum.measure(spheres[i]);

  const std::span sizes(reinterpret_cast<const float*>(measured.data()), count);
  const std::span shown(reinterpret_cast<uint32_t*>(measured.data() + measured.size()), count);
  std::array<uint32_t, LodGroup::kMostLevels + 1> counts{};
  size_t shownCount = 0;
  for (uint32_t i = 0; i < count; ++i) {
    if (sizes[i] == kOutOfView) continue;
    const float size = std::max(sizes[i], leastSize);
    uint8_t level = levels[i];
    const Band band = bands_[std::min<size_t>(level, kBands - 1)];
    if (!(size >= band.least && size <= band.most)) levels[i] = level = choose(size, level);
    ++counts[level];
    // Instances come in no order, so a branch here would be guessed wrong half the time.
    shown[shownCount] = i;
    shownCount += static_cast<size_t>(level < meshes);
  }

  std::array<Matrix*, LodGroup::kMostLevels> nextMatrix{};
  std::array<Float4*, LodGroup::kMostLevels> nextColor{};
  for (size_t level = 0; level < meshes; ++level) {
    batches_[level].buffer = {};  // The pool can then give the same bytes back.
    batches_[level] = Instances::allocate(Shape::Box, counts[level], camera.position);
    nextMatrix[level] = batches_[level].matrices().data();
    nextColor[level] = batches_[level].colors().data();
  }
  const Vec3 eye = camera.position;
  const std::span matrices = layout.instances.matrices();
  const std::span colors = layout.instances.colors();
  for (const uint32_t i : shown.first(shownCount)) {
    const auto lane = [&](const Double4& four) { return reinterpret_cast<const double*>(&four)[i % 4]; };
    const auto& [x, y, z, radius] = spheres[i / 4];
    const Float4 offset = toFloat4({lane(x) - eye.x, lane(y) - eye.y, lane(z) - eye.z});
    const uint8_t level = levels[i];
    const float gain = leastSize > 0 ? enlargement(sizes[i], leastSize) : 1;
    const Matrix& own = matrices[i];
    *nextMatrix[level]++ = {gain * own.x, gain * own.y, gain * own.z,
                            Float4{gain, gain, gain, 1} * own.centre + offset};
    *nextColor[level]++ = colors[i];
  }
  return std::span(batches_).first(meshes);
}

std::pair<Vec3, double> LodView::sphere() const {
  const LodGroup::Layout& layout = group_->layoutOn(surface_, exaggeration_);
  const double farthest = glm::distance(camera_->position, layout.centre) + layout.reach;
  return {layout.centre, layout.reach + group_->minimumPixelSize() / 2 * pixelAt(*camera_, farthest)};
}

std::optional<LodView::Hit> LodView::pick(const Ray& ray) const {
  constexpr double kPixelsAside = 2;
  if (!camera_) return std::nullopt;
  const LodGroup::Layout& layout = group_->layoutOn(surface_, exaggeration_);
  const double pixelAtEye = pixelAt(*camera_, 0);
  const double pixelPerMetre = pixelAt(*camera_, 1) - pixelAtEye;
  std::optional<Hit> first;
  for (uint32_t i = 0; i < std::min<size_t>(layout.instances.count, levels_.size()); ++i) {
    const auto& [x, y, z, radii] = layout.spheres[i / 4];
    const Vec3 centre(x[i % 4], y[i % 4], z[i % 4]);
    const double radius = radii[i % 4];
    const double pixel = pixelAtEye + pixelPerMetre * glm::distance(centre, camera_->position);
    const double drawn = std::max(radius, group_->minimumPixelSize() / 2 * pixel);
    if (glm::length(glm::cross(centre - ray.origin, ray.direction)) > drawn + kPixelsAside * pixel) continue;
    if (radius == 0 || levels_[i] >= group_->levels() || layout.instances.colors()[i][3] == 0) continue;

    const Matrix& matrix = layout.instances.matrices()[i];
    const double scale = glm::length(toVec3(matrix.x));
    const OrientedBox box{centre, glm::dmat3(toVec3(matrix.x), toVec3(matrix.y), toVec3(matrix.z)) / scale,
                          group_->box().halfSize * (scale * drawn / radius) + kPixelsAside * pixel};
    const auto inside = box.clip(ray);
    if (inside && (!first || inside->first < first->distance)) first = {i, inside->first};
  }
  return first;
}

}  // namespace bdg
