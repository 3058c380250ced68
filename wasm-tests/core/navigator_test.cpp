#include "render/navigator.h"

#include <doctest/doctest.h>

#include "support.h"

namespace bdg::test {
namespace {

constexpr glm::dvec2 kSize(800, 500);
constexpr glm::dvec2 kMiddle(400, 250);

Navigator navigatorAt(const Pose& pose) {
  Navigator navigator;
  navigator.resize(kSize);
  navigator.setPose(pose);
  return navigator;
}

glm::dvec2 pixelOf(const Navigator& navigator, const Vec3& point) {
  const Camera camera = navigator.camera();
  const Vec3 seen = point - camera.position;
  const double span = Frustum(camera).viewportHeightAt(glm::dot(seen, camera.direction));
  const glm::dvec2 aside(glm::dot(seen, glm::cross(camera.direction, camera.up)), -glm::dot(seen, camera.up));
  return kMiddle + aside / span * kSize.y;
}

/// By marching along the ray.
Vec3 groundAt(const Navigator& navigator, glm::dvec2 pixel) {
  const Ray ray = navigator.rayAt(pixel);
  double distance = 0;
  for (int step = 0; step < 200; ++step) distance += toPosition(ray.at(distance)).height;
  return ray.at(distance);
}

/// From 30 m up to 3,000 km, anywhere on Earth, with the ground filling the middle of the picture.
Pose somePose(Random& random) {
  const double height = 30 * std::pow(10, random.real(0, 5));
  const Position position{random.real(-180, 180), random.among({random.real(-89, 89), 89.99}), height};
  const double pitch = random.among({-90.0, random.real(-90, height > 1e5 ? -75 : -40)});
  return {position, random.real(-180, 180), pitch, random.chance(0.3) ? height : 0};
}

glm::dvec2 somePixel(Random& random) { return kMiddle + glm::dvec2(random.real(-150, 150), random.real(-120, 120)); }

}  // namespace

TEST_CASE("the navigator keeps the ground under the pointer as it pans and zooms") {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    const Pose pose = somePose(random);
    Navigator navigator = navigatorAt(pose);
    const glm::dvec2 from = somePixel(random);
    const glm::dvec2 to = somePixel(random);
    const Vec3 ground = groundAt(navigator, from);
    navigator.grab(from, std::nullopt);
    navigator.pan(to);
    CHECK(glm::distance(pixelOf(navigator, ground), to) < 0.1);
    CHECK(navigator.pose().position.height == pose.position.height);

    const double distance = glm::distance(navigator.camera().position, ground);
    navigator.zoom(0.8);
    CHECK(glm::distance(pixelOf(navigator, ground), to) < 0.1);
    CHECK(glm::distance(navigator.camera().position, ground) == doctest::Approx(0.8 * distance).epsilon(0.02));
  }
}

TEST_CASE("the navigator orbits the middle of the picture, and never goes into the ground") {
  Random random(2);
  for (int round = 0; round < 50; ++round) {
    Navigator navigator = navigatorAt(somePose(random));
    const Vec3 ground = groundAt(navigator, kMiddle);
    navigator.grab(kMiddle, std::nullopt);
    for (int step = 0; step < 20; ++step) {
      navigator.orbit(random.real(-40, 40), random.real(-20, 40));
      CHECK(glm::distance(pixelOf(navigator, ground), kMiddle) < 0.5);
      CHECK(navigator.pose().position.height > 0.99);
    }
  }

  Navigator navigator = navigatorAt({{117, 39, 1000}, 0, -45});
  navigator.grab(kMiddle, std::nullopt);
  navigator.orbit(30, -10);
  CHECK(navigator.pose().heading == doctest::Approx(30).epsilon(1e-3));
  CHECK(navigator.pose().pitch == doctest::Approx(-55).epsilon(1e-3));
  for (const double factor : {0.5, 2.0}) {
    for (int step = 0; step < 60; ++step) navigator.zoom(factor);
    CHECK(navigator.pose().position.height == doctest::Approx(factor < 1 ? 1 : 6e7).epsilon(0.05));
  }
}

TEST_CASE("the navigator frames boxes of any size, also across the antimeridian") {
  Random random(3);
  for (int round = 0; round < 100; ++round) {
    const double degrees = std::pow(10, random.real(-4, 1.3));
    const Position low{random.among({random.real(-180, 180), 180 - degrees}), random.real(-60, 40),
                       random.real(0, 4000)};
    const auto boxAt = [&](double shift) {
      return OrientedBox::around({low.lon + shift, low.lat, low.height},
                                 {low.lon + shift + degrees, low.lat + degrees, low.height + random.real(1, 500)});
    };
    const std::array boxes{boxAt(0), boxAt(degrees)};
    Navigator navigator = navigatorAt({.orthographicHeight = random.among({0.0, 1.0})});
    navigator.frame(boxes, random.real(0, 360), random.real(-90, -20));
    double farthest = 0;
    for (int corner = 0; corner < 16; ++corner) {
      const glm::dvec2 share = glm::abs(pixelOf(navigator, boxes[corner / 8].corner(corner % 8)) / kMiddle - 1.0);
      farthest = std::max({farthest, share.x, share.y});
    }
    CHECK(farthest > 0.8);
    CHECK(farthest < 0.95);
  }
}

TEST_CASE("the navigator changes projection without changing the size of what it holds") {
  Navigator navigator = navigatorAt({{117, 39, 1000}, 20, -50});
  const Vec3 beside = groundAt(navigator, kMiddle + glm::dvec2(100, 0));
  for (const bool isOrthographic : {true, false}) {
    navigator.grab(kMiddle, std::nullopt);
    navigator.setOrthographic(isOrthographic);
    CHECK((navigator.camera().fovY == 0) == isOrthographic);
    CHECK(pixelOf(navigator, beside).x == doctest::Approx(500).epsilon(1e-3));
  }
}

}  // namespace bdg::test
