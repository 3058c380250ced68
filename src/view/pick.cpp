#include "view/pick.h"

#include <algorithm>
#include <glm/matrix.hpp>
#include <numeric>

namespace bdg {
namespace {

/// Where the ray enters a box, or 0 if it starts inside.
std::optional<double> enter(const Matrix& matrix, const Ray& ray) {
  const glm::dmat3 axes(toVec3(matrix.x), toVec3(matrix.y), toVec3(matrix.z));
  const glm::dmat3 toCube = glm::inverse(axes);
  const Ray inCube{toCube * (ray.origin - toVec3(matrix.centre)), toCube * ray.direction};
  const auto inside = OrientedBox{.halfSize = Vec3(0.5)}.clip(inCube);
  return inside ? std::optional(inside->first) : std::nullopt;
}

Cell cellOf(const Matrix& matrix, const DrawTile& drawTile) {
  Position centre = toPosition(drawTile.instances.origin + toVec3(matrix.centre));
  centre.height += sagOf(glm::length(toVec3(matrix.x) + toVec3(matrix.y)));
  centre.height = std::clamp(centre.height, toHeight(drawTile.bounds.low.z), toHeight(drawTile.bounds.high.z - 1));
  centre.lat = std::clamp(centre.lat, toDegrees(1 - kPolarCap), toDegrees(kPolarCap - 1));
  return cellAt(centre, drawTile.level);
}

/// Follows a ray through a volume's cells by halving it. A stretch whose cells are all in the volume, or all out of
/// it, is passed over whole, so the cost is the logarithm of the distance for each time the ray nears the boundary.
class RayWalk {
 public:
  RayWalk(const Volume& volume, const TileSpec& spec, const Ray& ray)
      : volume_(volume), step_(stepOf(spec.finest)), slice_(spec.slice), ray_(ray) {
    const Box bounds = volume.bounds();
    middleLon_ = toDegrees(bounds.low.x + bounds.size().x / 2);
  }

  /// The cell, and the distance to the face that shows it.
  std::optional<std::pair<Int3, double>> run(double near, double far) {
    const Stop start = stopAt(near);
    startsInside_ = near == 0 && contentOf(cellsAround(start, start)) == Content::Full;
    last_ = start;
    if (!walk(start, stopAt(far)) && !startsInside_) return std::nullopt;
    return std::pair(cellsAround(last_, last_).low, last_.distance);
  }

 private:
  enum class Content : uint8_t { Empty, Mixed, Full };
  struct Stop {
    double distance = 0;
    Position position;
  };

  [[nodiscard]] Stop stopAt(double distance) const {
    Position position = toPosition(ray_.at(distance));
    position.lon = middleLon_ + std::remainder(position.lon - middleLon_, 360);
    position.height = std::clamp(position.height, -6e6, 5e8);
    return {distance, position};
  }

  /// A straight line dips between its ends, and strays towards the pole.
  [[nodiscard]] Box cellsAround(const Stop& from, const Stop& to) const {
    const Position& a = from.position;
    const Position& b = to.position;
    const double dip = 2 * sagOf(to.distance - from.distance);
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
      for (const Span& span : volume_.cover({step_, cells}, Containment::Overlap)) count += span.cells().volume();
      return count == 0 ? Content::Empty : count == cells.volume() ? Content::Full : Content::Mixed;
    }
    const std::optional<Part> part = volume_.partIn(cells * step_);
    if (!part) return Content::Empty;
    return part->isSolid && part->bounds.cells(step_) == cells ? Content::Full : Content::Mixed;
  }

  [[nodiscard]] bool crossesSlice(const Stop& from, const Stop& to) const {
    return slice_ && (from.position.height < toHeight(*slice_)) != (to.position.height < toHeight(*slice_));
  }

  /// True once the answer is in `last_`.
  bool walk(const Stop& from, const Stop& to) {
    constexpr double kShortest = 1e-4;
    const Content content = contentOf(cellsAround(from, to));
    const bool isShort = to.distance - from.distance < kShortest;
    if (content == Content::Empty) return startsInside_;
    if (content == Content::Full) {
      const bool endsHere = !startsInside_ || (isShort && crossesSlice(from, to));
      last_ = endsHere ? from : to;
      if (endsHere || !crossesSlice(from, to)) return endsHere;
    }
    if (isShort) return false;
    const Stop middle = stopAt(std::midpoint(from.distance, to.distance));
    return walk(from, middle) || walk(middle, to);
  }

  const Volume& volume_;
  Int3 step_;
  std::optional<Int> slice_;
  Ray ray_;
  double middleLon_ = 0;
  bool startsInside_ = false;
  Stop last_;
};

}  // namespace

std::optional<Hit> pickBox(const DrawTile& drawTile, const Ray& ray) {
  // Flat boxes reach a little outside the bounds of the curved cells.
  OrientedBox bounds = drawTile.orientedBox;
  bounds.halfSize *= 1.01;
  if (!bounds.clip(ray)) return std::nullopt;

  const Instances& instances = drawTile.instances;
  const Ray local{ray.origin - instances.origin, ray.direction};
  std::optional<Hit> first;
  uint32_t index = 0;
  for (const DrawTile::ZoneRange& range : drawTile.ranges) {
    for (const uint32_t end = index + range.count; index < end; ++index) {
      const Matrix& matrix = instances.matrices()[index];
      const Vec3 aside = glm::cross(toVec3(matrix.centre) - local.origin, local.direction);
      const Float4 squares = matrix.x * matrix.x + matrix.y * matrix.y + matrix.z * matrix.z;
      if (3 * glm::dot(aside, aside) > squares[0] + squares[1] + squares[2]) continue;
      const std::optional<double> distance = range.zone->volume ? enter(matrix, local) : std::nullopt;
      if (!distance || (first && first->distance <= *distance)) continue;
      first = {range.zone, cellOf(matrix, drawTile), *distance,
               instances.paletteIndexes.empty() ? 0 : instances.paletteIndexes[index]};
    }
  }
  return first;
}

std::optional<Hit> pickShell(const ZoneRef& zone, const TileSpec& spec, const Ray& ray) {
  const double cell = nominalMetres(stepOf(spec.finest).x);
  OrientedBox bounds = zone->orientedBounds();
  bounds.halfSize += 2 * cell;
  const auto inside = bounds.clip(ray);
  const auto found = inside ? RayWalk(*zone->volume, spec, ray).run(inside->first, inside->second) : std::nullopt;
  if (!found) return std::nullopt;
  return Hit{zone, Cell{found->first, spec.finest}.wrapped(), found->second};
}

}  // namespace bdg
