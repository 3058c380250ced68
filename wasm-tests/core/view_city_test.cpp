#include "probes.h"

namespace bdg::test {
namespace {

/// Rows of buildings 40 m apart, north and east of 117°E, 39°N.
void build(Scene& scene, uint32_t side) {
  Random random(side);
  for (ZoneHandle zone = 0; zone < side * side; ++zone) {
    const glm::dvec2 at = glm::dvec2(117, 39) + glm::dvec2(zone % side, zone / side) * 0.0004;
    scene.airspace->put({zone, prismOf({{star(random, at, 0.0001, 0.00015, 5)}}, 0, random.real(10, 60))});
  }
}

Camera street() { return lookAt({117.002, 38.998, 120}, {117.002, 39.002, 0}); }

}  // namespace

TEST_CASE("zones all over a country share a few tiles, with no hole from the first frame") {
  Scene scene;
  Random random(6);
  std::vector<Vec3> middles;
  for (ZoneHandle zone = 0; zone < 3000; ++zone) {
    const glm::dvec2 at(random.real(100, 120), random.real(25, 40));
    scene.airspace->put({zone, prismOf({{rectangle(at.x, at.y, at.x + 0.01, at.y + 0.01)}}, 0, 120)});
    middles.push_back(toEarthFixed({at.x + 0.005, at.y + 0.005, 60}));
  }
  const Camera camera = lookAt({110, 32, 5e6}, {110, 32, 0});
  for (bool isSettled = false; !isSettled;) {
    const Frame& frame = scene.step(camera);
    isSettled = frame.isSettled;
    REQUIRE(frame.items.size() <= 16);
    for (size_t zone = 0; zone < middles.size(); zone += isSettled ? 1 : 7) {
      // Seen from above, in the boxes as they are drawn, flat, give or take a third of a pixel.
      bool isCovered = false;
      for (const Frame::Item& item : frame.items) {
        for (const Matrix& box : item.tile->instances.matrices()) {
          const Vec3 away = middles[zone] - item.tile->instances.origin - toVec3(box.centre);
          const auto isWithin = [&](const Vec3& axis) {
            return std::abs(glm::dot(away, glm::normalize(axis))) < glm::length(axis) / 2 + 3000;
          };
          isCovered = isCovered || (glm::length(away) < 3e5 && isWithin(toVec3(box.x)) && isWithin(toVec3(box.y)));
        }
      }
      REQUIRE(isCovered);
    }
  }
}

TEST_CASE("what a view of a city makes follows the screen, and not the number of buildings") {
  std::vector<Stats> stats;
  for (const uint32_t side : {70, 140}) {
    Scene scene;
    build(scene, side);
    CHECK(scene.step(lookAt({117, 39, 2e5}, {117, 39, 0})).items.size() == 1);
    CHECK(scene.view.stats().activeCells[0] <= 25);
    const double middle = 0.0002 * side;
    REQUIRE(scene.settle(lookAt({117 + middle, 39 + middle, 600}, {117 + middle, 39 + middle, 0})));
    CHECK(scene.now < 16 * 30);
    stats.push_back(scene.view.stats());
  }
  CHECK(stats[1].activeCells[0] < 1.3 * stats[0].activeCells[0]);
  CHECK(stats[1].generatedTiles < 1.5 * stats[0].generatedTiles);
}

TEST_CASE("each stand-in has the colour of a zone that is in it, also after some have changed") {
  Scene scene;
  build(scene, 40);
  const Camera camera = lookAt({117.008, 39.008, 2e4}, {117.008, 39.008, 0});
  for (const ZoneHandle every : {1600, 7, 3}) {
    for (ZoneHandle zone = 0; zone < 1600; zone += every) {
      scene.airspace->put({.handle = zone, .palette = Palette(Color(0, 1, 1.0 / every, 1))});
    }
    size_t boxes = 0;
    for (bool isSettled = false; !isSettled;) {
      const Frame& frame = scene.step(camera);
      isSettled = frame.isSettled;
      for (const Frame::Item& item : frame.items) {
        const Instances& instances = item.tile->instances;
        REQUIRE(item.tile->standsFor.size() == instances.count);
        for (size_t i = 0; i < instances.count; ++i, ++boxes) {
          const Zone& zone = scene.airspace->zone(item.tile->standsFor[i]);
          REQUIRE(toVec3(instances.colors()[i]) == Vec3(zone.palette.front()));
          REQUIRE(ticksOf(instances, i, stepOf(7), 117).contains(zone.volume->bounds()));
        }
      }
    }
    CHECK(boxes > 50);
  }
}

TEST_CASE("near buildings have their exact shells, and a change to one leaves the others theirs") {
  Scene scene;
  build(scene, 12);
  REQUIRE(scene.settle(street()));
  const auto facesOf = [&](ZoneHandle zone) {
    double area = 0;
    for (const Frame::Item& item : scene.view.frame().items) {
      const std::span<FaceLattice> faces = item.tile->instances.lattices();
      for (size_t at = 0; const DrawTile::ZoneRange& range : item.tile->ranges) {
        for (size_t i = at; range.zone->handle == zone && !faces.empty() && i < at + range.count; ++i) {
          if ((static_cast<int>(faces[i].flags) & 3) == 2) area += std::abs(faces[i].uSpan * faces[i].vSpan);
        }
        at += range.count;
      }
    }
    return area;
  };
  const auto columnsOf = [&](ZoneHandle zone) {
    const Volume& volume = *scene.airspace->zone(zone).volume;
    Window layer = Window::over(volume.bounds(), stepOf(7));
    layer.cells.high.z = layer.cells.low.z + 1;
    return static_cast<double>(cellsOf(volume, layer).size());
  };
  for (const ZoneHandle zone : {4, 5, 17}) CHECK(facesOf(zone) == 2 * columnsOf(zone));
  scene.airspace->remove(5);
  scene.step(street(), 0);
  CHECK(facesOf(5) == 0);
  for (const ZoneHandle zone : {4, 17}) CHECK(facesOf(zone) == 2 * columnsOf(zone));
}

TEST_CASE("a pick names the building from any distance, and in either style") {
  for (const TileKind style : {TileKind::Shell, TileKind::Boxes}) {
    Scene scene({}, {.style = style});
    build(scene, 20);
    for (const double height : {300.0, 3e4}) {
      for (ZoneHandle zone = 0; zone < 400; zone += 37) {
        const glm::dvec2 at = glm::dvec2(117, 39) + glm::dvec2(zone % 20, zone / 20) * 0.0004;
        const Camera camera = lookAt({at.x, at.y, height}, {at.x, at.y, 0});
        scene.step(camera);
        const std::vector<Hit> hits = scene.view.pick({camera.position, camera.direction});
        REQUIRE(hits.size() == 1);
        CHECK(hits.front().zone->handle == zone);
      }
    }
  }
}

}  // namespace bdg::test
