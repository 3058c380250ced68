#include <doctest/doctest.h>

#include "scene.h"

namespace bdg::test {
namespace {

VolumeRef block(double top = 200) { return prismOf({{rectangle(117.101, 39.101, 117.104, 39.104)}}, 0, top); }
VolumeRef district() { return prismOf({{rectangle(117.08, 39.08, 117.12, 39.12)}}, 0, 240); }

Camera above(double height) { return lookAt({117.1025, 39.1025, height}, {117.1025, 39.1025, 0}); }

int finestLevel(const Scene& scene) {
  int level = 0;
  for (const Frame::Item& item : scene.view.frame().items) level = std::max(level, item.tile->level);
  return level;
}

int levelAt(Scene& scene, const Camera& camera) {
  REQUIRE(scene.settle(camera));
  return finestLevel(scene);
}

}  // namespace

TEST_CASE("the level follows the share of the viewport that a cell covers") {
  for (int level = 2; level <= 7; ++level) {
    CAPTURE(level);
    const double reach = toHeight(stepOf(level).z) / 0.01 / (2 * std::tan(0.5));
    Scene nearer({block()}, boxes());
    Scene farther({block()}, boxes());
    CHECK(levelAt(nearer, above(200 + 0.97 * reach)) == level);
    CHECK(levelAt(farther, above(250 + 1.03 * reach)) == level - 1);
  }
  Camera flat = above(1e6);
  flat.fovY = 0;
  flat.orthographicHeight = 700;
  Scene scene({block()}, boxes());
  CHECK(levelAt(scene, flat) == 7);
}

TEST_CASE("detail goes at the threshold, and comes back only beyond it") {
  ViewOptions options = boxes();
  options.distances[7] = 1500;
  options.distances[6] = 6000;
  Scene scene({block()}, options);
  CHECK(levelAt(scene, above(1650)) == 7);
  CHECK(levelAt(scene, above(1750)) == 6);
  CHECK(levelAt(scene, above(1650)) == 6);
  CHECK(levelAt(scene, above(1500)) == 7);
  CHECK(levelAt(scene, above(7000)) == 5);
  CHECK(levelAt(scene, above(1e5)) == 4);
}

TEST_CASE("nothing is made for what is behind the camera or the horizon") {
  Scene scene({block()}, boxes());
  CHECK(levelAt(scene, lookAt({117.2, 39.1, 100}, {117.3, 39.1, 100})) == 0);
  CHECK(levelAt(scene, lookAt({-63, -39, 1e7}, {-63, -39, 0})) == 0);
  CHECK(levelAt(scene, lookAt({122, 39.1, 100}, {117.1, 39.1, 100})) == 0);
  CHECK(scene.view.stats().generatedTiles == 0);
}

TEST_CASE("the budget goes to the nearest tiles") {
  ViewOptions options = allAt(7, TileKind::Boxes);
  options.budget[7] = 40'000;
  Scene scene({district()}, options);
  const Camera camera = lookAt({117.1, 39.078, 100}, {117.1, 39.1, 100});
  CHECK(levelAt(scene, camera) == 7);
  CHECK(scene.view.stats().activeCells[7] == 4 * 8192);
  for (const Frame::Item& item : scene.view.frame().items) {
    if (item.tile->level == 7) CHECK(item.tile->orientedBox.distanceTo(camera.position) < 350);
  }
}

TEST_CASE("a camera inside a tall zone settles, though a wider frustum may cull what the exact one keeps") {
  Random random(5);
  const VolumeRef tall = prismOf({{{{116.9, 39}, {117, 38.9}, {117.1, 39}, {117, 39.1}}}}, 0, 20'000);
  for (int round = 0; round < 60; ++round) {
    const Position eye{random.real(116.9, 117.1), random.real(38.9, 39.1), random.real(30, 1500)};
    const Camera camera = lookAt(eye, {eye.lon + random.real(-0.015, 0.015), eye.lat + random.real(-0.015, 0.015), 0});
    Scene scene({tall});
    int frames = 0;
    while (frames < 200 && !scene.step(camera, 1 + round % 3).isSettled) ++frames;
    REQUIRE(frames < 200);
    const std::set<uint64_t> keys = scene.keys();
    scene.step(camera);
    CHECK(scene.keys() == keys);
  }
}

TEST_CASE("no roof sags below the zone's, however large the zone and coarse its tiles") {
  for (const TileKind style : {TileKind::Shell, TileKind::Boxes}) {
    for (const double size : {0.3, 5.0, 40.0}) {
      Scene scene({prismOf({{rectangle(80, 10, 80 + size, 10 + size)}}, 100, 200)}, {.style = style});
      const Camera camera = lookAt({80 + size / 2, 10 + size / 2, 1e5 * size}, {80 + size / 2, 10 + size / 2, 0});
      double lowest = kNoLimit;
      for (int frame = 0; frame < 4; ++frame) {
        for (const Frame::Item& item : scene.step(camera, frame).items) {
          const Instances& instances = item.tile->instances;
          for (size_t i = 0; i < instances.count; ++i) {
            if (style == TileKind::Shell && normalOf(instances, i).z != 1) continue;
            lowest = std::min(lowest, heightOf(cornerOf(instances, i, {0, 0, 0.5})));
          }
        }
      }
      CHECK(lowest > 199);
      CHECK(lowest < 200 + sagOf(2e5 * size));
    }
  }
}

TEST_CASE("a camera that changes only by rounding is at rest") {
  Scene scene({block()}, boxes());
  Camera camera = above(500);
  for (int frame = 0; frame < 6; ++frame) {
    for (Vec3* vector : {&camera.position, &camera.direction, &camera.up}) vector->y = std::nextafter(vector->y, 0.0);
    scene.step(camera);
  }
  CHECK(finestLevel(scene) == 7);
}

TEST_CASE("fine levels wait while the camera moves, and those already there stay") {
  Scene scene({block()}, boxes());
  REQUIRE(levelAt(scene, above(3000)) == 6);
  for (int frame = 0; frame < 40; ++frame) CHECK_FALSE(scene.step(above(500 - frame)).isSettled);
  CHECK(finestLevel(scene) == 6);
  REQUIRE(levelAt(scene, above(500)) == 7);
  const std::set<uint64_t> keys = scene.keys();
  for (int frame = 0; frame < 40; ++frame) scene.step(above(20'000 + frame));
  CHECK(scene.keys() == keys);
  CHECK(levelAt(scene, above(20'000)) == 4);
}

TEST_CASE("turning away and back makes and uploads nothing again") {
  for (const TileKind style : {TileKind::Boxes, TileKind::Shell}) {
    Scene scene({district()}, {.style = style});
    const Camera north = lookAt({117.1, 39.1, 400}, {117.1, 39.11, 0});
    REQUIRE(scene.settle(north));
    const std::set<uint64_t> keys = scene.keys();
    REQUIRE(scene.settle(lookAt({117.1, 39.1, 400}, {117.1, 39.09, 0})));
    const double generated = scene.view.stats().generatedTiles;
    REQUIRE(scene.settle(north));
    CHECK(scene.view.stats().generatedTiles == generated);
    CHECK(scene.view.stats().cacheHits > 0);
    const auto again = std::ranges::count_if(scene.keys(), [&](uint64_t key) { return !keys.contains(key); });
    CHECK(4 * again < keys.size());
  }
}

TEST_CASE("a burst of finished tiles is spread over frames") {
  Scene scene({district()}, boxes());
  double before = 0;
  while (!scene.step(above(300)).isSettled) {
    CHECK(scene.view.stats().activeCells[7] - std::exchange(before, scene.view.stats().activeCells[7]) < 30'000);
  }
  CHECK(before > 50'000);
}

TEST_CASE("a budget lowered for want of memory stays so, until another is asked for") {
  ViewOptions options = boxes();
  Scene scene({district()}, options);
  REQUIRE(scene.settle(above(3000)));
  scene.executor.isOutOfMemory = true;
  REQUIRE(scene.settle(above(300)));
  const double lowered = scene.view.options().budget[0];
  CHECK(lowered < options.budget[0] / 2);
  options.time = 5;
  scene.view.setOptions(options);
  CHECK(scene.view.options().budget[0] == lowered);
  options.budget[0] = 100'000;
  scene.view.setOptions(options);
  CHECK(scene.view.options().budget[0] == 100'000);
}

TEST_CASE("a new colour or a spell of hiding redoes no geometry") {
  Scene scene({block()}, boxes());
  REQUIRE(scene.settle(above(600)));
  const std::set<uint64_t> keys = scene.keys();
  const double generated = scene.view.stats().generatedTiles;
  scene.airspace->setVisible(0, false);
  CHECK(scene.step(above(600)).items.empty());
  scene.airspace->setVisible(0, true);
  scene.airspace->put({.palette = Palette(Color(0, 1, 0, 1))});
  for (const Frame::Item& item : scene.step(above(600), 0).items) {
    CHECK(item.tile->colorVersion == 1);
    CHECK(toVec3(item.tile->instances.colors().back()) == Vec3(0, 1, 0));
  }
  CHECK(scene.keys() == keys);
  CHECK(scene.view.stats().generatedTiles == generated);
}

TEST_CASE("a changed zone keeps its old picture until the new one is ready") {
  Scene scene({block()}, boxes());
  REQUIRE(scene.settle(above(600)));
  const std::set<uint64_t> keys = scene.keys();
  const VolumeRef lower = block(100);
  scene.airspace->put({0, lower});
  while (!scene.step(above(600), 1).isSettled) CHECK(scene.keys() == keys);
  CHECK(scene.view.stats().activeCells[7] == countOf(lower, 7));
  CHECK(scene.view.frame().released.size() == keys.size());
}

TEST_CASE("a view's time hides the zones that are not active") {
  ViewOptions options{.time = 5};
  Scene scene({block()}, options);
  scene.airspace->put({.schedule = Schedule{{{{10, kForever}, {{20, 30}}}}}});
  for (const auto& [time, isActive] : {std::pair(5., false), {25, true}, {35, false}, {kWeek + 25, true}}) {
    options.time = time;
    scene.view.setOptions(options);
    CHECK(scene.step(above(600)).items.empty() != isActive);
  }
}

TEST_CASE("a pick finds the cell that small steps along the ray find") {
  int hits = 0;
  for (uint64_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const glm::dvec2 place = anyPlace(random);
    const VolumeRef volume = anyVolume(random, place, 0.001);
    const CellSet cells = cellsOf(*volume, Window::over(volume->bounds(), stepOf(7)));
    const auto isInside = [&](const Cell& cell) {
      const Int3& at = cell.index;
      return cells.contains({at.x, at.y, at.z}) || cells.contains({at.x + kFullTurn / stepOf(7).x, at.y, at.z});
    };
    const TileKind style = seed % 2 == 0 ? TileKind::Shell : TileKind::Boxes;
    Scene scene({volume}, allAt(7, style));
    REQUIRE(scene.settle(lookAt({place.x, place.y, 5000}, {place.x, place.y, 0})));

    const auto anyPoint = [&](double spread) {
      return toEarthFixed(
          {place.x + random.real(-spread, spread), place.y + random.real(-spread, spread), random.real(-50, 200)});
    };
    for (int round = 0; round < 8; ++round) {
      const Vec3 origin = anyPoint(random.among({0.0007, 0.002}));
      const Ray ray{origin, glm::normalize(anyPoint(0.001) - origin)};
      const bool looksForExit = style == TileKind::Shell && isInside(cellAt(toPosition(origin), 7));
      std::optional<Cell> expected;
      for (int step = 0; step < 40'000; ++step) {
        const Cell cell = cellAt(toPosition(ray.at(step * 0.02)), 7);
        if (isInside(cell)) expected = cell;
        if (isInside(cell) != looksForExit) break;
      }
      const std::vector<Hit> found = scene.view.pick(ray);
      CHECK((found.empty() ? std::nullopt : std::optional(found.front().cell)) == expected);
      hits += static_cast<int>(found.size());
    }
  }
  CHECK(hits > 30);
}

}  // namespace bdg::test
