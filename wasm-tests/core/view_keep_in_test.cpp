#include <doctest/doctest.h>

#include "scene.h"

namespace bdg::test {
namespace {

VolumeRef permitted(const Polygon& polygon, Limits limits, const SurfacesRef& ground = nullptr) {
  const auto volume = std::make_shared<Prism>(outlineOf({polygon}), std::move(limits), 20'000, Role::KeepIn);
  if (!ground) return volume;
  for (GroundPrefetch prefetch({volume.get()}); !prefetch.advance();) fetchWanted(ground, hills);
  return frozen(volume);
}

/// Tries points of each instance that is new, a hair within it, against the exact geometry. Returns how many.
int checkWithin(const Volume& volume, const Frame& frame, std::set<uint64_t>& seen, Random& random) {
  int points = 0;
  for (const Frame::Item& item : frame.items) {
    const Instances& instances = item.tile->instances;
    if (!seen.insert(item.tile->key).second) continue;
    for (size_t i = 0; i < instances.count; i += 1 + instances.count / 40) {
      const auto anywhere = [&] { return random.among({-0.49, 0.49, random.real(-0.49, 0.49)}); };
      const Vec3 inward = instances.shape == Shape::Face ? -0.5 * toVec3(instances.matrices()[i].z) : Vec3(0);
      const Position at = toPosition(cornerOf(instances, i, {anywhere(), anywhere(), anywhere()}) + inward);
      REQUIRE(volume.contains(at.lon, at.lat, at.height));
      ++points;
    }
  }
  return points;
}

}  // namespace

TEST_CASE("nothing is drawn outside a keep-in zone, in any frame, from any distance and within any budget") {
  int points = 0;
  for (uint64_t seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const glm::dvec2 place = anyPlace(random);
    const SurfacesRef ground = seed % 3 == 0 ? sampledGround() : nullptr;
    const double radius = ground ? 0.004 : random.among({0.001, 0.03, 0.5});
    const double bottom = random.real(20, 100);
    const Limits limits = ground ? Limits(ground, {bottom, Reference::Ground}, {250, Reference::Ground})
                                 : Limits({bottom, bottom + random.real(30, 3000)});
    const VolumeRef volume = permitted(starWithHole(random, place, radius), limits, ground);
    Scene scene({volume}, {.style = seed % 2 == 0 ? TileKind::Shell : TileKind::Boxes,
                           .budget = ByLevel<double>(random.among({300.0, 5000.0}), kNoLimit)});
    std::set<uint64_t> seen;
    for (const double radii : {100, 10, 1}) {
      const Camera camera = lookAt({place.x, place.y, 3000 + 1e5 * radius * radii}, {place.x, place.y, 0});
      for (bool isSettled = false; !isSettled;) {
        const Frame& frame = scene.step(camera, 4);
        isSettled = frame.isSettled;
        points += checkWithin(*volume, frame, seen, random);
      }
    }
  }
  CHECK(points > 3000);
}

TEST_CASE("a zone that becomes keep-in loses its old picture at once") {
  Random random(1);
  const Polygon polygon = starWithHole(random, {117, 39}, 0.03);
  Scene scene({prismOf({polygon}, 0, 120)});
  const Camera camera = lookAt({117, 39, 3e4}, {117, 39, 0});
  REQUIRE(scene.settle(camera));
  const VolumeRef volume = permitted(polygon, Limits({0, 120}));
  scene.airspace->put({0, volume});
  std::set<uint64_t> seen;
  int points = 0;
  for (int frame = 0; frame < 20; ++frame) points += checkWithin(*volume, scene.step(camera, 1), seen, random);
  CHECK(points > 0);
}

TEST_CASE("a keep-in zone that is narrow on the screen is still drawn") {
  for (const TileKind style : {TileKind::Shell, TileKind::Boxes}) {
    // 5 km long and 150 m wide, which is 7 pixels.
    const Loop strip{{117, 39}, {117.04, 39.03}, {117.039, 39.0311}, {116.999, 39.0011}};
    Scene scene({permitted({strip}, Limits({30, 120}))}, {.style = style});
    REQUIRE(scene.settle(lookAt({117.02, 39.015, 12'000}, {117.02, 39.015, 0})));
    double roofs = 0;
    for (const Frame::Item& item : scene.view.frame().items) {
      const Instances& instances = item.tile->instances;
      for (size_t i = 0; i < instances.count; ++i) {
        const Matrix& matrix = instances.matrices()[i];
        const bool isRoof = style == TileKind::Boxes ? heightOf(cornerOf(instances, i, {0, 0, 0.5})) > 100
                                                     : normalOf(instances, i).z == 1;
        if (isRoof) roofs += glm::length(glm::cross(toVec3(matrix.x), toVec3(matrix.y)));
      }
    }
    CHECK(roofs > 0.4 * 4800 * 150);
  }
}

}  // namespace bdg::test
