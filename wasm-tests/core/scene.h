#pragma once

// A view with a clock and workers that the test controls, and the means to read what it draws.

#include <map>

#include "shapes.h"
#include "tasks/job_queue.h"
#include "view/view.h"

namespace bdg::test {

inline Vec3 cornerOf(const Instances& instances, size_t index, const Vec3& side) {
  const Matrix& m = instances.matrices()[index];
  const double widening = instances.shape == Shape::Face ? 1 + instances.lattices()[index].taper * side.y : 1;
  const double depth = instances.shape == Shape::Face ? 0 : side.z;
  return instances.origin + toVec3(m.centre) + toVec3(m.x) * side.x * widening + toVec3(m.y) * side.y +
         toVec3(m.z) * depth;
}

/// The ticks that an instance spans, read back from two of its corners, which lie on a lattice of size `step`.
inline Box ticksOf(const Instances& instances, size_t index, const Int3& step, double nearLon) {
  const auto read = [&](double side) {
    const Position p = toPosition(cornerOf(instances, index, Vec3(side)));
    const double lon = nearLon + std::remainder(p.lon - nearLon, 360);
    return Int3(glm::round(Vec3(lon * kDegree, p.lat * kDegree, heightTick(p.height)) / Vec3(step))) * step;
  };
  const Int3 first = read(-0.5);
  const Int3 second = read(0.5);
  return {glm::min(first, second), glm::max(first, second)};
}

/// Which way a face looks: ±1 along one axis of the lattice.
inline Int3 normalOf(const Instances& faces, size_t index) {
  const Position p = toPosition(cornerOf(faces, index, Vec3(0)));
  return Int3(glm::round(toVec3(faces.matrices()[index].z) * localAxes(p.lon, p.lat)));
}

inline Camera lookAt(const Position& eye, const Position& target) {
  const Vec3 position = toEarthFixed(eye);
  const Vec3 direction = glm::normalize(toEarthFixed(target) - position);
  const glm::dmat3 axes = localAxes(eye.lon, eye.lat);
  return {position, direction, std::abs(glm::dot(direction, axes[2])) > 0.99 ? axes[1] : axes[2], 800, 600, 1};
}

class ManualExecutor final : public Executor {
 public:
  bool isOutOfMemory = false;  ///< For the next job alone.

  void submit(JobRef job) override {
    if (std::exchange(isOutOfMemory, false)) throw std::bad_alloc();
    queue_.push(job);
  }

  void run(Int most) {
    for (JobRef job; most-- > 0 && (job = queue_.pop());) job->run();
  }

 private:
  JobQueue queue_;
};

struct Scene {
  std::shared_ptr<Airspace> airspace = std::make_shared<Airspace>();
  ManualExecutor executor;
  View view{airspace, executor};
  double now = 0;

  explicit Scene(std::initializer_list<VolumeRef> volumes = {}, const ViewOptions& options = {}) {
    ZoneHandle handle = 0;
    for (const VolumeRef& volume : volumes) airspace->put({handle++, volume});
    view.setOptions(options);
  }

  const Frame& step(const Camera& camera, Int jobs = 1000) {
    executor.run(jobs);
    return view.update(camera, now += 16);
  }

  /// Whether it settled.
  bool settle(const Camera& camera) {
    for (int frame = 0; frame < 300; ++frame) {
      if (step(camera).isSettled) return true;
    }
    return false;
  }

  [[nodiscard]] std::set<uint64_t> keys() const {
    std::set<uint64_t> keys;
    for (const Frame::Item& item : view.frame().items) keys.insert(item.tile->key);
    return keys;
  }
};

inline ViewOptions boxes() { return {.style = TileKind::Boxes}; }

/// Everything at the view's level, whatever the distance.
inline ViewOptions allAt(int level, TileKind style) {
  ViewOptions options{.style = style, .level = level, .budget = ByLevel<double>(kNoLimit)};
  options.distances[level] = 1e9;
  return options;
}

}  // namespace bdg::test
