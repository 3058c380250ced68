#include "view/ray_walk.h"

#include <algorithm>
#include <numeric>

namespace bdg {
namespace {

/// Follows a ray through a volume's cells by halving it. A stretch whose cells are all in the volume, or all out of
/// it, is passed over whole, so the cost is the logarithm of the distance for each time the ray nears the boundary.
class RayWalk {
 public:
  RayWalk(const Volume& volume, int level, const SceneRay& ray)
      : volume_(volume), level_(level), step_(stepOf(level)), ray_(ray) {
    const Box bounds = volume.bounds();
    middleLon_ = toDegrees(bounds.low.x + bounds.size().x / 2);
  }

  std::optional<CellOnRay> run(double near, double far, bool mayStartInside) {
    last_ = stopAt(near);
    const Stop start = last_;
    startsInside_ = mayStartInside && contentOf(cellsAround(start, start)) == Content::Full;
    if (!walk(start, stopAt(far)) && !startsInside_) return std::nullopt;
    return CellOnRay{Cell{cellsAround(last_, last_).low, level_}.wrapped(), last_.distance};
  }

 private:
  enum class Content : uint8_t { Empty, Mixed, Full };
  struct Stop {
    double distance = 0;
    Position position;
  };

  [[nodiscard]] Stop stopAt(double distance) const {
    Position position = ray_.at(distance);
    position.lon = middleLon_ + std::remainder(position.lon - middleLon_, 360);
    return {distance, position};
  }

  /// A straight line dips between its ends, and strays towards the pole.
  [[nodiscard]] Box cellsAround(const Stop& from, const Stop& to) const {
    const Position& a = from.position;
    const Position& b = to.position;
    const double dip = 2 * sagOf(to.distance - from.distance) / std::min(ray_.exaggeration.scale, 1.0);
    const double slant = std::tan(std::min(std::max(std::abs(a.lat), std::abs(b.lat)), 89.0) * kRadiansPerDegree);
    const double stray = dip * (slant + 0.1) / nominalMetres(kDegree);
    const auto tick = [](double degrees) { return static_cast<Int>(std::floor(degrees * kDegree)); };
    const Int3 low(tick(std::min(a.lon, b.lon)), tick(std::min(a.lat, b.lat) - stray),
                   heightTick(std::max(std::min(a.height, b.height) - dip, -6e6)));
    const Int3 high(tick(std::max(a.lon, b.lon)), tick(std::max(a.lat, b.lat) + stray),
                    heightTick(std::max(a.height, b.height)));
    return Box{low, high + Int3(1)}.cells(step_);
  }

  [[nodiscard]] Content contentOf(const Box& cells) const {
    constexpr double kFewCells = 8;
    if (cells.volume() <= kFewCells) {
      double count = 0;
      for (const Span& span : volume_.cover({step_, cells}, volume_.containment())) count += span.cells().volume();
      return count == 0 ? Content::Empty : count == cells.volume() ? Content::Full : Content::Mixed;
    }
    const std::optional<Part> part = volume_.partIn(cells * step_);
    if (!part) return Content::Empty;
    const bool isFull = volume_.role() == Role::KeepOut && part->bounds.cells(step_) == cells;
    return part->isSolid && isFull ? Content::Full : Content::Mixed;
  }

  /// True once the answer is in `last_`.
  bool walk(const Stop& from, const Stop& to) {
    constexpr double kShortest = 1e-4;
    const Content content = contentOf(cellsAround(from, to));
    const bool isShort = to.distance - from.distance < kShortest;
    if (content == Content::Empty) return startsInside_;
    if (content == Content::Full) {
      last_ = startsInside_ ? to : from;
      return !startsInside_;
    }
    if (isShort) return false;
    const Stop middle = stopAt(std::midpoint(from.distance, to.distance));
    return walk(from, middle) || walk(middle, to);
  }

  const Volume& volume_;
  int level_;
  Int3 step_;
  const SceneRay& ray_;
  double middleLon_ = 0;
  bool startsInside_ = false;
  Stop last_;
};

}  // namespace

Position SceneRay::at(double distance) const {
  Position position = toPosition(ray.at(distance));
  position.height = std::clamp(exaggeration.undo(position.height), -6e6, 5e8);
  return position;
}

std::optional<std::pair<double, double>> SceneRay::below(double height) const {
  // A surface of equal height is an ellipsoid to a millionth of that height.
  const Vec3 radii = Vec3(kEquatorialRadius, kEquatorialRadius, kPolarRadius) + exaggeration.apply(height);
  const Vec3 origin = ray.origin / radii;
  const Vec3 direction = ray.direction / radii;
  const double squared = glm::dot(direction, direction);
  const double middle = -glm::dot(origin, direction) / squared;
  const Vec3 lowest = origin + middle * direction;
  const double half = std::sqrt((1 - glm::dot(lowest, lowest)) / squared);
  if (!(middle + half >= 0)) return std::nullopt;
  return std::pair(std::max(middle - half, 0.0), middle + half);
}

std::optional<double> SceneRay::crossing(double height) const {
  const auto stretch = below(height);
  if (!stretch) return std::nullopt;
  return stretch->first > 0 ? stretch->first : stretch->second;
}

std::optional<CellOnRay> walkRay(const Volume& volume, int level, const SceneRay& ray, double near, double far,
                                 bool mayStartInside) {
  return RayWalk(volume, level, ray).run(near, far, mayStartInside);
}

std::optional<Cell> cellOfVolumeAt(const Volume& volume, int level, const Position& position) {
  if (std::abs(position.lat) >= toDegrees(kPolarCap)) return std::nullopt;
  const Cell cell = cellAt(position, level);
  for (const Int turn : {Int{0}, kFullTurn}) {
    const Window window = Window::over(cell.box() + Int3(turn, 0, 0), stepOf(level));
    if (!volume.cover(window, volume.containment()).empty()) return cell;
  }
  return std::nullopt;
}

}  // namespace bdg
