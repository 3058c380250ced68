#include <doctest/doctest.h>

#include "scene.h"
#include "tiles/box_kernel.h"

namespace bdg::test {
namespace {

Camera seeingAll(glm::dvec2 place) {
  Camera camera = lookAt({place.x, place.y, 5e4}, {place.x, place.y, 0});
  camera.seesAll = true;
  return camera;
}

/// The faces of `cells` that no other cell shares.
Int bareFaces(const CellSet& cells) {
  Int count = 0;
  for (const auto& [x, y, z] : cells) {
    for (const Int d : {-1, 1}) {
      count += 3 - cells.count({x + d, y, z}) - cells.count({x, y + d, z}) - cells.count({x, y, z + d});
    }
  }
  return count;
}

struct Measures {
  Int area = 0;
  Int3 volume{};  ///< By the divergence theorem, along each axis.
  double worstSag = 0;
};

Measures measureShell(const Frame& frame, const Volume& volume, int level) {
  Measures measures;
  const Int3& step = stepOf(level);
  for (const Frame::Item& item : frame.items) {
    const Instances& faces = item.tile->instances;
    CHECK(item.tile->level == level);
    for (size_t i = 0; i < faces.count; ++i) {
      const Box ticks = ticksOf(faces, i, step, toDegrees(volume.bounds().low.x));
      const Box cells = ticks.cells(step);
      const Int3 normal = normalOf(faces, i);
      const Int3 size = cells.size() + glm::abs(normal);
      measures.area += size.x * size.y * size.z;
      measures.volume += size.x * size.y * size.z * normal * (cells.low - volume.bounds().cells(step).low);
      if (normal.z == 0) continue;
      const double middle = toPosition(cornerOf(faces, i, Vec3(0))).height;
      measures.worstSag = std::max(measures.worstSag, toHeight(ticks.low.z) - middle);
    }
  }
  return measures;
}

}  // namespace

TEST_CASE("a box's corners are within 1 mm of the cell's at level 7, and 1 cm at level 5") {
  Random random(2);
  for (int round = 0; round < 200; ++round) {
    const int level = round % 2 == 0 ? 7 : 5;
    const Position place{random.real(-180, 180), random.real(-80, 80), random.real(-400, 2e4)};
    const Int3 at = cellAt(place, level).index;
    const Int3 far = at + Int3(255, 255, 100);
    const Instances boxes =
        wholeCells({{at.y, at.x, at.x + 1, at.z, at.z + 1}, {far.y, far.x, far.x + 1, far.z, far.z + 1}}, stepOf(level),
                   Color(0.5));
    forEachCell({Int3(0), Int3(2)}, [&](const Int3& corner) {
      for (const size_t i : {0, 1}) {
        const Vec3 truth = toEarthFixed(toPosition(((i == 0 ? at : far) + corner) * stepOf(level)));
        CHECK(glm::distance(cornerOf(boxes, i, Vec3(corner) - 0.5), truth) < (level == 7 ? 1e-3 : 1e-2));
      }
    });
  }
}

TEST_CASE("boxes at one level are the cells, in aligned blocks at level 7") {
  Random random(4);
  const VolumeRef volume = prismOf({starWithHole(random, {180, 0}, 0.002)}, -30, 300);
  Scene scene({volume}, allAt(7, TileKind::Boxes));
  REQUIRE(scene.settle(seeingAll({180, 0})));
  CellSet drawn;
  for (const Frame::Item& item : scene.view.frame().items) {
    CHECK(item.tile->bounds.cells(stepOf(7) * Int3(16, 16, 32)).volume() == 1);
    for (size_t i = 0; i < item.tile->instances.count; ++i) {
      const Int3 cell = ticksOf(item.tile->instances, i, stepOf(7), 180).cells(stepOf(7)).low;
      CHECK(drawn.emplace(cell.x, cell.y, cell.z).second);
    }
  }
  CHECK(drawn == cellsOf(*volume, Window::over(volume->bounds(), stepOf(7))));
}

TEST_CASE("a flat zone gets wide tiles of about 8,000 to 12,000 cells") {
  Scene scene({prismOf({{rectangle(117, 39, 117.25, 39.25)}}, 0, 100)}, allAt(5, TileKind::Boxes));
  REQUIRE(scene.settle(seeingAll({117, 39})));
  CHECK(scene.view.stats().activeCells[5] == 225 * 225);
  for (const Frame::Item& item : scene.view.frame().items) {
    CHECK(item.tile->instances.count >= 8000);
    CHECK(item.tile->instances.count <= 12'000);
  }
}

TEST_CASE("a far zone's stand-in is trimmed to the zone's cells") {
  const VolumeRef volume = prismOf({{rectangle(117.101, 39.101, 117.105, 39.104)}}, 100, 200);
  for (const TileKind style : {TileKind::Boxes, TileKind::Shell}) {
    Scene scene({volume}, {.style = style});
    REQUIRE(scene.settle(lookAt({117, 39, 2e7}, {117, 39, 0})));
    const Instances& instances = scene.view.frame().items.at(0).tile->instances;
    Box drawn = ticksOf(instances, 0, stepOf(7), 117);
    for (size_t i = 0; i < instances.count; ++i) drawn = drawn | ticksOf(instances, i, stepOf(7), 117);
    CHECK(drawn == volume->bounds().roundedOut(stepOf(7)));
    CHECK(instances.count == (style == TileKind::Boxes ? 1 : 6));
  }
}

TEST_CASE("a shell at one level is exactly the boundary of the cells") {
  for (uint64_t seed = 0; seed < 16; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const glm::dvec2 place = anyPlace(random);
    const int level = random.among({5, 6, 7});
    const VolumeRef volume = anyVolume(random, place, toDegrees(stepOf(level).x) * (level == 7 ? 28 : 50));
    Scene scene({volume}, allAt(level, TileKind::Shell));
    REQUIRE(scene.settle(seeingAll(place)));

    const Measures measures = measureShell(scene.view.frame(), *volume, level);
    CHECK(measures.volume == Int3(countOf(volume, level)));
    CHECK(measures.area == bareFaces(cellsOf(*volume, Window::over(volume->bounds(), stepOf(level)))));
  }
}

TEST_CASE("the shell of a circle of 30 km follows the Earth") {
  const auto circle =
      std::make_shared<Prism>(std::make_shared<Outline>(circleAround(116.39, 39.9, 30e3)), Limits({0, 120}), 2e4);
  Scene scene({circle}, allAt(5, TileKind::Shell));
  REQUIRE(scene.settle(seeingAll({116.39, 39.9})));
  const Measures measures = measureShell(scene.view.frame(), *circle, 5);
  CHECK(measures.volume == Int3(countOf(circle, 5)));
  CHECK(measures.worstSag < 0.1);
}

TEST_CASE("the lattice on a face has its lines on the cells' boundaries") {
  const VolumeRef volume = prismOf({{rectangle(-0.002, -0.002, 0.003, 0.002)}}, -100, 19'000);
  Scene scene({volume}, allAt(7, TileKind::Shell));
  REQUIRE(scene.settle(seeingAll({0, 0})));
  for (const Frame::Item& item : scene.view.frame().items) {
    const Instances& faces = item.tile->instances;
    for (size_t i = 0; i < faces.count; ++i) {
      const FaceLattice& lattice = faces.lattices()[i];
      const int axis = static_cast<int>(lattice.flags) & 3;
      const Position p = toPosition(cornerOf(faces, i, {-0.2, 0.1, 0}));
      const Vec3 truth = Vec3(p.lon * kDegree, p.lat * kDegree, heightTick(p.height) + 0.5) / Vec3(stepOf(7));
      const double u = lattice.u + 0.3 * lattice.uSpan;
      const double v = lattice.v + (0.6 + lattice.bend * 0.6 * 0.4) * lattice.vSpan;
      // 240 cells make one of level 4.
      CHECK(std::abs(std::remainder(u - truth[axis == 0 ? 1 : 0], 240)) < 0.005);
      CHECK(std::abs(std::remainder(v - truth[axis == 2 ? 1 : 2], 240)) < 0.005);
    }
  }
}

TEST_CASE("a slice is a floor in a shell, and the one layer of boxes") {
  const VolumeRef volume = prismOf({{rectangle(117, 39, 117.0025, 39.0025)}}, 0, 300);
  ViewOptions options = allAt(7, TileKind::Boxes);
  options.slice = 100;
  Scene scene({volume}, options);
  REQUIRE(scene.settle(seeingAll({117, 39})));
  CHECK(scene.view.stats().activeCells[0] == 36 * 36);

  options.style = TileKind::Shell;
  scene.view.setOptions(options);
  REQUIRE(scene.settle(seeingAll({117, 39})));
  double area = 0;
  for (const Frame::Item& item : scene.view.frame().items) {
    const Instances& faces = item.tile->instances;
    for (size_t i = 0; i < faces.count; ++i) {
      if ((static_cast<int>(faces.lattices()[i].flags) & kSlice) == 0) continue;
      area += faces.lattices()[i].uSpan * faces.lattices()[i].vSpan;
      CHECK(toPosition(cornerOf(faces, i, Vec3(0.5))).height == doctest::Approx(100).epsilon(1e-3));
    }
  }
  CHECK(area == 36 * 36);
}

}  // namespace bdg::test
