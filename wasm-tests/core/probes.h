#pragma once

#include <doctest/doctest.h>

#include "scene.h"

namespace bdg::test {

inline bool isInPicture(const Vec3& point, const Camera& camera) {
  const Vec3 right = glm::normalize(glm::cross(camera.direction, camera.up));
  const Vec3 seen =
      (point - camera.position) * glm::dmat3(right, glm::cross(right, camera.direction), camera.direction);
  const double half = camera.orthographicHeight / 2 + seen.z * std::tan(camera.fovY / 2);
  return camera.seesAll ||
         (seen.z > 0 && std::abs(seen.y) < half && std::abs(seen.x) < half * camera.width / camera.height);
}

/// Points of the zones, which every frame must cover if they are in the picture.
class Probes {
 public:
  explicit Probes(int level) : step_(stepOf(level)) {}

  void addZone(Random& random, ZoneHandle zone, const Volume& volume) {
    const Spans spans = volume.cover(Window::over(volume.bounds(), step_), Containment::Center);
    for (int i = 0; i < 30 && !spans.empty(); ++i) {
      // The ends of spans are where a stand-in trimmed too far would show.
      const Span& span = spans[random.integer(0, static_cast<Int>(spans.size()) - 1)];
      const Int3 cell(random.among({span.x0, span.x1 - 1, random.integer(span.x0, span.x1 - 1)}), span.y,
                      random.among({span.z0, span.z1 - 1, random.integer(span.z0, span.z1 - 1)}));
      probes_.push_back({zone, cell * step_ + step_ / Int{2}});
    }
  }

  void removeZone(ZoneHandle zone) {
    std::erase_if(probes_, [&](const Probe& probe) { return probe.zone == zone; });
  }

  /// Of a share of the probes, in turn. A point is in one box of its zone, or else the line of sight, on from the
  /// point, leaves the zone's shell once more than it enters. No face on that line may have been culled. Failing both,
  /// it is in a stand-in. The newest probe is always among them.
  void check(const Frame& frame, const Camera& camera) {
    constexpr size_t kInEachFrame = 30;
    for (size_t i = 0; i < kInEachFrame && !probes_.empty(); ++i) {
      const Probe& probe = i == 0 ? probes_.back() : probes_[(next_ += 7919) % probes_.size()];
      const Vec3 point = toEarthFixed(toPosition(probe.ticks));
      if (!isInPicture(point, camera)) continue;
      const Vec3 onward = onLattice(probe, camera.fovY > 0 ? point - camera.position : camera.direction);
      const auto coversOf = [&](ZoneHandle zone) {
        int covers = 0;
        for (const Frame::Item& item : frame.items) {
          const auto [first, last] = read(*item.tile).equal_range(zone);
          for (auto each = first; each != last; ++each) covers += each->second.covers(probe.ticks, onward);
        }
        return covers;
      };
      const int own = coversOf(probe.zone);
      REQUIRE((own == 0 ? std::min(coversOf(kNoZone), 1) : own) == 1);
      ++checked;
    }
  }

  int checked = 0;

 private:
  struct Probe {
    ZoneHandle zone;
    Int3 ticks;
  };

  struct Instance {
    Box box;
    Int3 normal;  ///< Zero for a box.

    [[nodiscard]] int covers(Int3 point, const Vec3& onward) const {
      point.x += floorDiv(box.low.x - point.x + kHalfTurn, kFullTurn) * kFullTurn;
      if (normal == Int3(0)) return static_cast<int>(box.contains({point, point + Int3(1)}));
      const int axis = normal.x != 0 ? 0 : normal.y != 0 ? 1 : 2;
      const double along = static_cast<double>(box.low[axis] - point[axis]) / onward[axis];
      Vec3 met = Vec3(point) + along * onward;
      met[axis] = static_cast<double>(box.low[axis]);
      const bool isMet = along > 0 && glm::clamp(met, Vec3(box.low), Vec3(box.high)) == met;
      return !isMet ? 0 : glm::dot(Vec3(normal), onward) > 0 ? 1 : -1;
    }
  };

  /// A direction, in ticks.
  static Vec3 onLattice(const Probe& probe, const Vec3& direction) {
    const Position at = toPosition(probe.ticks);
    return direction * localAxes(at.lon, at.lat) / Vec3(unitCircle(at.lat).x, 1, 1);
  }

  const std::multimap<ZoneHandle, Instance>& read(const DrawTile& tile) {
    const auto [known, isNew] = byTile_.try_emplace(tile.key);
    if (!isNew) return known->second;
    const Instances& instances = tile.instances;
    size_t index = 0;
    for (const DrawTile::ZoneRange& range : tile.ranges) {
      for (const size_t end = index + range.count; index < end; ++index) {
        const Int3 normal = instances.shape == Shape::Face ? normalOf(instances, index) : Int3(0);
        const Box box = ticksOf(instances, index, step_, toDegrees(tile.bounds.low.x));
        known->second.insert({(tile.style.traits & kStandIns) != 0 ? kNoZone : range.zone->handle, {box, normal}});
      }
    }
    return known->second;
  }

  Int3 step_;
  std::vector<Probe> probes_;
  size_t next_ = 0;
  std::map<uint64_t, std::multimap<ZoneHandle, Instance>> byTile_;
};

}  // namespace bdg::test
