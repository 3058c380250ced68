#include <doctest/doctest.h>

#include "fleet/lod_view.h"
#include "scene.h"

namespace bdg::test {
namespace {

constexpr Position kHome{117, 39, 100};

/// A triangle that the sphere of this radius around `centre` just holds.
LodGroup::Mesh triangle(double radius, const Vec3& centre = {}) {
  const auto& c = centre;
  return {{c.x - radius, c.y, c.z, c.x + radius, c.y, c.z, c.x, c.y, c.z}, {0, 1, 2}};
}

std::shared_ptr<LodGroup> groupOf(const std::vector<double>& sizes, double hysteresis = 0.1) {
  // The coarsest mesh is the largest, and so sets the bounds: a radius of 1.
  std::vector<LodGroup::Mesh> meshes(sizes.size(), triangle(0.3));
  meshes.back() = triangle(1);
  auto group = std::make_shared<LodGroup>(meshes, sizes, hysteresis);
  group->setFleet({{kHome.lon, kHome.lat, kHome.height}});
  return group;
}

/// The level that the one instance is drawn at when it has this size, or -1.
int levelAt(LodView& view, double size, bool isOrthographic = false) {
  const double fovY = isOrthographic ? 0 : 0.6;
  const double distance = isOrthographic ? 5000 : 1 / (size * std::tan(fovY / 2));
  const glm::dmat3 axes = localAxes(kHome.lon, kHome.lat);
  const Vec3 eye = toEarthFixed(kHome) + axes[2] * distance;
  const auto batches =
      view.update({eye, -axes[2], axes[1], 800, 600, fovY, isOrthographic ? 2 / size : 0}, Surface::Globe);
  const auto drawn = std::ranges::find(batches, 1U, &Instances::count);
  return drawn == batches.end() ? -1 : static_cast<int>(drawn - batches.begin());
}

/// How far a point is inside the frustum's nearest side, from the planes through the corners of the picture.
double depthInside(const Camera& camera, const Vec3& point) {
  const Vec3 ahead = glm::normalize(camera.direction);
  const Vec3 right = glm::normalize(glm::cross(ahead, camera.up));
  const Vec3 up = glm::cross(right, ahead);
  const double aspect = camera.width / camera.height;
  const std::array corners{right * aspect + up, right * aspect - up, -right * aspect - up, -right * aspect + up};
  double least = glm::dot(point - camera.position, ahead);
  for (size_t i = 0; i < 4; ++i) {
    const Vec3 start = camera.position + corners[i] * camera.orthographicHeight / 2.0;
    const Vec3 along = ahead + corners[i] * std::tan(camera.fovY / 2);
    const Vec3 inward = glm::normalize(glm::cross(along, corners[(i + 1) % 4] - corners[i]));
    least = std::min(least, glm::dot(point - start, inward));
  }
  return least;
}

}  // namespace

TEST_CASE("a LOD group gives up detail at a size, and takes it back only beyond it") {
  for (const bool isOrthographic : {false, true}) {
    LodView view(groupOf({0.2, 0.1, 0.02}));
    const std::vector<std::pair<double, int>> steps{{0.201, 0},   {0.199, 1},  {0.219, 1}, {0.221, 0}, {0.201, 0},
                                                    {0.099, 2},   {0.109, 2},  {0.111, 1}, {0.021, 2}, {0.019, -1},
                                                    {0.0219, -1}, {0.0221, 2}, {0.5, 0}};
    for (const auto& [size, level] : steps) CHECK(levelAt(view, size, isOrthographic) == level);
  }
}

TEST_CASE("a LOD group's choices belong to each camera, and a cull size of 0 never hides") {
  const auto group = groupOf({0.2, 0});
  LodView near(group);
  LodView far(group);
  CHECK(levelAt(near, 0.5) == 0);
  CHECK(levelAt(far, 1e-7) == 1);
  CHECK(levelAt(near, 0.21) == 0);
  CHECK(levelAt(far, 0.21) == 1);
}

TEST_CASE("a LOD group culls, chooses and places as a plain loop does") {
  Random random(5);
  const std::vector<double> sizes{0.25, 0.11, 0.05, 0.02};
  const Vec3 middle(0.5, 2, -1);
  const auto group = std::make_shared<LodGroup>(std::vector(4, triangle(1, middle)), sizes, 0.1);
  constexpr size_t kCount = 403;
  LodGroup::Fleet fleet;
  for (size_t i = 0; i < kCount; ++i) {
    fleet.positions.insert(fleet.positions.end(),
                           {random.real(179.998, 180.002), random.real(-60.001, -59.999), random.real(0, 99)});
    fleet.headings.push_back(random.real(-360, 360));
    fleet.scales.push_back(random.real(0.2, 9));
    fleet.colors.insert(fleet.colors.end(), {static_cast<double>(i) / 512, 0, 0, 1});
  }
  group->setFleet(fleet);

  LodView view(group);
  std::vector<uint8_t> before(kCount, LevelChooser::kUnknown);
  std::array<int, 4> totals{};
  for (int frame = 0; frame < 60; ++frame) {
    Camera camera = lookAt({180, -60.001 + 3e-4 * std::sin(frame / 3.0), 70}, {random.real(179.999, 180.001), -60, 40});
    if (frame % 10 == 9) camera.fovY = 0, camera.orthographicHeight = 90;
    std::array<size_t, 4> next{};
    const auto batches = view.update(camera, Surface::Globe);
    for (size_t i = 0; i < kCount; ++i) {
      const Position at{fleet.positions[3 * i], fleet.positions[3 * i + 1], fleet.positions[3 * i + 2]};
      const glm::dvec2 turn = unitCircle(fleet.headings[i]);
      const glm::dmat3 axes =
          localAxes(at.lon, at.lat) * glm::dmat3(turn.x, -turn.y, 0, turn.y, turn.x, 0, 0, 0, 1) * fleet.scales[i];
      const Vec3 centre = toEarthFixed(at) + axes * middle;
      if (depthInside(camera, centre) < -fleet.scales[i]) continue;
      const double size =
          2 * fleet.scales[i] / Frustum(camera).viewportHeightAt(glm::distance(centre, camera.position));
      const uint8_t level = before[i] = LevelChooser(0.1).choose(size, sizes, before[i]);
      if (level == 4) continue;

      const size_t slot = next[level]++;
      REQUIRE(slot < batches[level].count);
      REQUIRE(batches[level].colors()[slot][0] * 512 == static_cast<float>(i));
      const Matrix& matrix = batches[level].matrices()[slot];
      CHECK(glm::distance(toVec3(matrix.centre), toEarthFixed(at) - camera.position) < 1e-4);
      CHECK(glm::distance(toVec3(matrix.x), axes[0]) + glm::distance(toVec3(matrix.y), axes[1]) < 1e-5);
      ++totals[level];
    }
    for (size_t level = 0; level < 4; ++level) CHECK(next[level] == batches[level].count);
  }
  CHECK(std::ranges::min(totals) > 100);
}

TEST_CASE("a LOD group refuses bad input, and keeps its fleet") {
  CHECK(refusalOf([] { groupOf({0.1, 0.2, 0}); }) == "invalid-option");
  CHECK(refusalOf([] { groupOf({0.1, 0.1}); }) == "invalid-option");
  const auto meshRefusal = [](const LodGroup::Mesh& mesh) {
    return refusalOf([&] { LodGroup(std::vector{mesh}, std::vector{0.0}, 0); });
  };
  CHECK(meshRefusal({triangle(1).positions, {0, 1, 3}}) == "invalid-mesh");
  CHECK(meshRefusal(triangle(std::nan(""))) == "invalid-mesh");

  LodView view(groupOf({0}));
  CHECK(refusalOf([&] { view.group()->setFleet({{0, 91, 0}}); }) == "invalid-position");
  CHECK(refusalOf([&] { view.group()->setFleet({.positions = {0, 0, 0}, .scales = {-1}}); }) == "invalid-option");
  CHECK(levelAt(view, 0.1) == 0);
  view.group()->setFleet({});
  CHECK(levelAt(view, 0.1) == -1);
}

}  // namespace bdg::test
