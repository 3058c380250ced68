// What must hold on every frame, over random zones, camera paths, budgets and delays.

#include <doctest/doctest.h>

#include "probes.h"

namespace bdg::test {
namespace {

/// Follows the keys as a renderer would.
struct KeyAudit {
  std::set<uint64_t> held, released;

  void check(const Frame& frame) {
    for (const uint64_t key : frame.released) {
      REQUIRE(held.erase(key) == 1);
      released.insert(key);
    }
    for (const Frame::Item& item : frame.items) {
      REQUIRE_FALSE(released.contains(item.tile->key));
      held.insert(item.tile->key);
      REQUIRE(std::ranges::all_of(item.tile->ranges, [](const auto& range) { return range.zone->volume != nullptr; }));
    }
  }
};

class Flight {
 public:
  Flight(uint64_t seed, TileKind style) : random_(seed), centre_(anyPlace(random_)), options_(anyOptions(style)) {
    scene_.view.setOptions(options_);
    coarsest_.setOptions({.style = style, .level = options_.level, .budget = ByLevel<double>(0)});
    isCrowd_ = seed % 4 == 3;
    for (Int zones = isCrowd_ ? random_.among({66, 400}) : random_.integer(1, 4); zones > 0; --zones) addZone();
  }

  void addZone() {
    const glm::dvec2 place = centre_ + glm::dvec2(random_.real(-0.01, 0.01), random_.real(-0.01, 0.01));
    const double radius = isCrowd_ ? random_.among({0.0001, 0.0002, 0.0002, 0.0015}) : random_.real(0.0003, 0.004);
    const VolumeRef volume = anyVolume(random_, place, radius);
    const Color color(random_.among({0.F, 0.3F, 0.6F, 1.F}));
    scene_.airspace->put({nextZone_, volume, Palette(color)});
    probes_.addZone(random_, nextZone_, *volume);
    zones_.push_back(nextZone_++);
  }

  void changeZones() {
    const auto any = zones_.begin() + random_.integer(0, static_cast<Int>(zones_.size()) - 1);
    if (random_.chance(0.3)) {
      const bool isSelected = random_.chance(0.5);
      for (View* view : {&scene_.view, &coarsest_}) view->setMark(*any, ShownZones::Mark::Selected, isSelected);
    } else if (random_.chance(0.5)) {
      scene_.airspace->remove(*any);
      probes_.removeZone(*any);
      zones_.erase(any);
    } else {
      addZone();
    }
  }

  void fly() {
    for (int leg = 0; leg < 4; ++leg) {
      const Camera from = anyCamera();
      const Vec3 drift = Vec3(random_.real(-1, 1), random_.real(-1, 1), random_.real(-1, 1)) * random_.among({0., 8.});
      const Int jobs = random_.among({0, 1, 3, 100});
      camera_ = from;
      for (int frame = 0; frame < 20; ++frame) {
        camera_.position += drift;
        if (isCrowd_ && random_.chance(0.3)) changeZones();
        step(camera_, random_.integer(0, jobs));
      }
    }
  }

  void rest() {
    int frames = 0;
    camera_ = anyCamera();
    const double before = scene_.view.stats().generatedTiles;
    // The camera must rest for 8 frames. Then each frame brings a full queue, or goes down a level.
    while (!step(camera_, 1000).isSettled) {
      const double made = scene_.view.stats().generatedTiles - before;
      REQUIRE(++frames < 20 + made / static_cast<double>(std::min<size_t>(options_.queue, 8)));
      REQUIRE(frames < 200);
    }
    CHECK(scene_.view.stats().queuedTiles == 0);
  }

  void sway() {
    std::set<uint64_t> keys;
    for (int frame = 0; frame < 120; ++frame) {
      Camera swaying = camera_;
      swaying.position += glm::normalize(Vec3(1, 2, -1)) * std::sin(frame * 0.7) / 2.0;
      scene_.now += 50;
      step(swaying, 1000);
      if (frame == 80) keys = scene_.keys();
      if (frame > 80) REQUIRE(scene_.keys() == keys);
    }
  }

  void removeAll() {
    for (const ZoneHandle zone : zones_) scene_.airspace->remove(zone);
    const Frame& frame = scene_.step(camera_);
    audit_.check(frame);
    CHECK(audit_.held.empty());
    CHECK(scene_.view.stats().cachedTiles == 0);
  }

  [[nodiscard]] int probesChecked() const { return probes_.checked; }

 private:
  ViewOptions anyOptions(TileKind style) {
    ViewOptions options{.style = style, .level = random_.among({6, 7, 7, 8}), .cellSize = random_.among({0.01, 0.04})};
    const double scale = style == TileKind::Boxes ? 1 : 0.1;
    options.budget[0] = random_.among({1., 300., 4000., 20'000.}) * scale;
    if (random_.chance(0.3)) options.budget[7] = random_.among({0., 9000.}) * scale;
    if (random_.chance(0.3)) options.distances[7] = random_.real(100, 3000);
    if (random_.chance(0.5)) options.deferredLevels.reset();
    options.queue = random_.among({1, 5, 128});
    options.cachedTiles[random_.among({0, 6})] = random_.among({0., 3., 1000.});
    return options;
  }

  Camera anyCamera() {
    const auto near = [&](double spread, double height) {
      return Position{centre_.x + random_.real(-spread, spread), centre_.y + random_.real(-spread, spread), height};
    };
    Camera camera = lookAt(near(0.012, random_.among({200., 400., 2000., 40e3})), near(0.008, 0));
    if (random_.chance(0.2)) {
      camera.fovY = 0;
      camera.orthographicHeight = random_.real(200, 5000);
    }
    camera.seesAll = random_.chance(0.1);
    return camera;
  }

  const Frame& step(const Camera& camera, Int jobs) {
    const Frame& frame = scene_.step(camera, jobs);
    probes_.check(frame, camera);
    audit_.check(frame);

    const Stats stats = scene_.view.stats();
    coarsest_.update(camera, scene_.now);
    const ByLevel<double> least = coarsest_.stats().activeCells;
    REQUIRE(stats.activeCells[0] <= std::max(options_.budget[0], least[0]));
    REQUIRE(stats.activeCells[7] <= std::max(options_.budget[7], least[7]));
    REQUIRE(stats.activeTiles <= 100);
    REQUIRE(stats.queuedTiles <= options_.queue);
    REQUIRE(stats.cachedTiles <= options_.cachedTiles[0]);
    return frame;
  }

  Random random_;
  glm::dvec2 centre_;
  ViewOptions options_;
  Scene scene_;
  ManualExecutor idle_;
  View coarsest_{scene_.airspace, idle_};
  Probes probes_{options_.level};
  KeyAudit audit_;
  bool isCrowd_ = false;
  std::vector<ZoneHandle> zones_;
  ZoneHandle nextZone_ = 0;
  Camera camera_;
};

void flyAll(TileKind style) {
  const char* const more = std::getenv("BDG_FLIGHTS");
  int checked = 0;
  for (uint64_t seed = 0; seed < (more != nullptr ? std::stoul(more) : 24); ++seed) {
    CAPTURE(seed);
    Flight flight(seed, style);
    flight.fly();
    flight.rest();
    flight.sway();
    flight.removeAll();
    checked += flight.probesChecked();
  }
  CHECK(checked > 10'000);
}

}  // namespace

TEST_CASE("boxes cover each point in view once, within the budget, and settle") { flyAll(TileKind::Boxes); }

TEST_CASE("a shell is closed round each point, within the budget, and settles") { flyAll(TileKind::Shell); }

}  // namespace bdg::test
