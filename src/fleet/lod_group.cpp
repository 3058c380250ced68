#include "fleet/lod_group.h"

#include <algorithm>
#include <limits>

#include "base/error.h"

namespace bdg {
namespace {

constexpr std::array kSlots{"mesh", "lod1", "lod2", "lod3"};
constexpr double kLargest = 1e9;
/// Where Web Mercator ends.
constexpr double kMercatorLatitude = 85.0511287798066;

/// Every `stride`th number from `first` on must lie between `least` and `most`.
void checkRange(const char* code, const char* owner, const char* name, std::span<const double> values, double least,
                double most, size_t first = 0, size_t stride = 1) {
  for (size_t i = first; i < values.size(); i += stride) {
    if (values[i] >= least && values[i] <= most) continue;
    fail(code, Unsaid{"problem", "out-of-range"}, owner, Named{"name", name}, "[", Named{"index", i}, "] is ",
         Named{"value", values[i]}, ", and must be from ", Named{"least", least}, " to ", Named{"most", most}, ".");
  }
}

Vec3 vectorAt(std::span<const double> numbers, size_t at) { return {numbers[at], numbers[at + 1], numbers[at + 2]}; }

/// The middle of the box around some points.
struct Middle {
  void add(const Vec3& point) { least = glm::min(least, point), most = glm::max(most, point); }
  [[nodiscard]] Vec3 point() const { return (least + most) / 2.0; }

  Vec3 least{std::numeric_limits<double>::max()}, most = -least;
};

/// Turns two axes in their plane, the first toward the second.
void turn(Vec3& first, Vec3& second, double degrees) {
  const glm::dvec2 by = unitCircle(degrees);
  const Vec3 turned = first * by.x + second * by.y;
  second = second * by.x - first * by.y;
  first = turned;
}

/// East, north and up, and the point itself.
std::pair<glm::dmat3, Vec3> frameOn(Surface surface, const Position& p) {
  if (surface == Surface::Globe) {
    const Parallel parallel(p.lat);
    const glm::dvec2 meridian = unitCircle(p.lon);
    const Vec3 east(-meridian.y, meridian.x, 0);
    const Vec3 up = revolve(parallel.normal, meridian);
    return {{east, glm::cross(up, east), up}, revolve(parallel.at(p.height), meridian)};
  }
  const double x = (p.lon - 360 * std::nearbyint(p.lon / 360)) * kRadiansPerDegree;
  const double sine = unitCircle(std::clamp(p.lat, -kMercatorLatitude, kMercatorLatitude)).y;
  // atanh of the sine. With log, a table of 4 KB would come into the module.
  const double mercator = std::log1p(2 * sine / (1 - sine)) / 2;
  const double y = surface == Surface::Mercator ? mercator : p.lat * kRadiansPerDegree;
  return {{Vec3(0, 1, 0), Vec3(0, 0, 1), Vec3(1, 0, 0)}, {p.height, kEquatorialRadius * x, kEquatorialRadius * y}};
}

}  // namespace

LodGroup::LodGroup(std::span<const Mesh> meshes, std::span<const double> sizes, double hysteresis,
                   double minimumPixelSize)
    : levels_(meshes.size()), chooser_(hysteresis), minimumPixelSize_(minimumPixelSize) {
  Middle middle;
  for (size_t level = 0; level < levels_; ++level) {
    const auto& [positions, indices] = meshes[level];
    checkRange("invalid-mesh", kSlots[level], ".positions", positions, -kLargest, kLargest);
    const size_t lastVertex = positions.size() / 3 - 1;
    checkRange("invalid-mesh", kSlots[level], ".indices", indices, 0, static_cast<double>(lastVertex));
    for (size_t i = 0; i < positions.size(); i += 3) middle.add(vectorAt(positions, i));

    sizes_[level] = sizes[level];
    if (level > 0 && sizes[level] >= sizes[level - 1]) {
      fail("invalid-option", level + 1 < levels_ ? kSlots[level + 1] : "cull", "Size is ", sizes[level],
           ", and must be less than ", kSlots[level], "Size, which is ", sizes[level - 1], ": sizes descend.");
    }
  }
  box_ = {.centre = middle.point(), .halfSize = middle.most - middle.point()};
  for (const auto& [positions, indices] : meshes) {
    for (size_t i = 0; i < positions.size(); i += 3) {
      radius_ = std::max(radius_, glm::distance(box_.centre, vectorAt(positions, i)));
    }
  }
}

void LodGroup::setFleet(Fleet fleet) {
  checkRange("invalid-position", "", "positions", fleet.positions, -kLargest, kLargest);
  checkRange("invalid-position", "The latitude at ", "positions", fleet.positions, -90, 90, 1, 3);
  checkRange("invalid-option", "", "headings", fleet.headings, -kLargest, kLargest);
  checkRange("invalid-option", "", "pitches", fleet.pitches, -kLargest, kLargest);
  checkRange("invalid-option", "", "rolls", fleet.rolls, -kLargest, kLargest);
  checkRange("invalid-option", "", "scales", fleet.scales, 0, kLargest);
  checkRange("invalid-color", "", "colors", fleet.colors, 0, 1);
  fleet_ = std::move(fleet);
  for (auto& layout : layouts_) layout.reset();
}

const LodGroup::Layout& LodGroup::layoutOn(Surface surface, const Exaggeration& exaggeration) {
  std::unique_ptr<Layout>& kept = layouts_[static_cast<size_t>(surface)];
  if (kept && kept->exaggeration == exaggeration) return *kept;

  const auto& [positions, headings, pitches, rolls, scales, colors] = fleet_;
  const size_t count = positions.size() / 3;
  auto made =
      std::make_unique<Layout>(std::vector<Spheres>((count + 3) / 4), Instances::allocate(Shape::Box, count, {}));
  Layout& layout = *made;
  layout.exaggeration = exaggeration;
  Middle middle;
  for (size_t i = 0; i < count; ++i) {
    auto [axes, origin] =
        frameOn(surface, {positions[3 * i], positions[3 * i + 1], exaggeration.apply(positions[3 * i + 2])});
    if (!headings.empty()) turn(axes[1], axes[0], headings[i]);
    if (!pitches.empty()) turn(axes[1], axes[2], pitches[i]);
    if (!rolls.empty()) turn(axes[2], axes[0], rolls[i]);
    const double scale = scales.empty() ? 1 : scales[i];
    axes *= scale;
    const Vec3 toCentre = axes * box_.centre;
    const Vec3 centre = origin + toCentre;
    auto& [x, y, z, radius] = layout.spheres[i / 4];
    x[i % 4] = centre.x, y[i % 4] = centre.y, z[i % 4] = centre.z, radius[i % 4] = static_cast<float>(scale * radius_);
    layout.instances.matrices()[i] = {toFloat4(axes[0]), toFloat4(axes[1]), toFloat4(axes[2]), toFloat4(-toCentre, 1)};
    layout.instances.colors()[i] =
        colors.empty() ? toFloat4(Color(1)) : toFloat4(vectorAt(colors, 4 * i), static_cast<float>(colors[4 * i + 3]));
    middle.add(centre);
    layout.reach = std::max(layout.reach, scale * radius_);
  }
  if (count > 0) {
    layout.centre = middle.point();
    layout.reach += glm::distance(middle.least, layout.centre);
  }
  kept = std::move(made);
  return layout;
}

}  // namespace bdg
