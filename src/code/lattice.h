#pragma once

// The lattice of GB/T 39409-2020, clauses 5.1 and 6.1, in integers.
//
// A tick is 1/2048″, the size of a level-10 cell. x runs east, y north and z up from 0°, 0° and the ellipsoid, and
// every face of every cell is at a whole number of ticks. x may run past 180°, so that a zone across the antimeridian
// stays in one piece; only text codes wrap it.

#include <array>
#include <cstdint>
#include <glm/ext/vector_int3_sized.hpp>
#include <glm/vector_relational.hpp>

#include "geo/oriented_box.h"

namespace bdg {

using Int = int64_t;
using Int3 = glm::i64vec3;

inline constexpr Int kDegree = 7'372'800;
inline constexpr Int kHalfTurn = 180 * kDegree;
inline constexpr Int kFullTurn = 360 * kDegree;
inline constexpr Int kPolarCap = 88 * kDegree;
inline constexpr Int kHeightLimit = 256 * kDegree;

inline constexpr int kFinestLevel = 10;

/// The size of a cell in ticks, by level. Level 0 is an octant.
inline constexpr std::array<Int3, kFinestLevel + 1> kSteps = {
    Int3(kHalfTurn, kPolarCap, kHeightLimit),
    Int3(6 * kDegree, 4 * kDegree, 4 * kDegree),
    Int3(kDegree / 2),
    Int3(kDegree / 4, kDegree / 6, kDegree / 4),
    Int3(kDegree / 60),
    Int3(8192),
    Int3(4096),
    Int3(512),
    Int3(64),
    Int3(8),
    Int3(1),
};

constexpr const Int3& stepOf(int level) { return kSteps[static_cast<size_t>(level)]; }

/// Throws unless `value` is a whole number from 1 to 10.
int checkedLevel(double value);

/// `divisor` is positive.
constexpr Int floorDiv(Int value, Int divisor) { return value < 0 ? ~(~value / divisor) : value / divisor; }
constexpr Int ceilDiv(Int value, Int divisor) { return -floorDiv(-value, divisor); }
constexpr Int floorMod(Int value, Int divisor) { return value - floorDiv(value, divisor) * divisor; }
inline Int3 floorDiv(const Int3& v, const Int3& d) {
  return {floorDiv(v.x, d.x), floorDiv(v.y, d.y), floorDiv(v.z, d.z)};
}
inline Int3 ceilDiv(const Int3& v, const Int3& d) { return -floorDiv(-v, d); }

/// From `low` up to, but without, `high`. In ticks, unless its name says cells.
struct Box {
  Int3 low{}, high{};

  bool operator==(const Box&) const = default;

  [[nodiscard]] Int3 size() const { return high - low; }
  [[nodiscard]] bool empty() const { return glm::any(glm::lessThanEqual(high, low)); }
  [[nodiscard]] bool overlaps(const Box& other) const { return !(*this & other).empty(); }
  [[nodiscard]] bool contains(const Box& other) const { return (*this & other) == other; }
  [[nodiscard]] double volume() const {
    return empty() ? 0 : static_cast<double>(size().x) * static_cast<double>(size().y) * static_cast<double>(size().z);
  }

  /// The intersection.
  Box operator&(const Box& other) const { return {glm::max(low, other.low), glm::min(high, other.high)}; }
  /// The least box that holds both.
  Box operator|(const Box& other) const { return {glm::min(low, other.low), glm::max(high, other.high)}; }
  Box operator+(const Int3& shift) const { return {low + shift, high + shift}; }
  Box operator*(const Int3& step) const { return {low * step, high * step}; }

  /// The indexes of the cells of size `step` that overlap the box.
  [[nodiscard]] Box cells(const Int3& step) const { return {floorDiv(low, step), ceilDiv(high, step)}; }
  [[nodiscard]] Box roundedOut(const Int3& step) const { return cells(step) * step; }
};

/// Where the number of ticks is whole, the result is the double nearest the true angle.
constexpr double toDegrees(Int ticks) { return static_cast<double>(ticks) / kDegree; }

/// The whole ticks in an angle that is not negative. The double nearest a grid line counts as on that line.
Int wholeTicks(double degrees);

/// Metres above the ellipsoid (annex C, formula C.8). Layers thicken upward, so that cells stay about cubic.
double toHeight(Int ticks);

/// The tick whose layer holds a height. A layer owns its bottom. `height` is within `toHeight(±kHeightLimit)`.
Int heightTick(double height);

/// Throws unless the standard has a code for this height. `name` is for the message.
void checkHeight(double height, const char* name);

/// About how many metres some ticks are near the ground: north, up, or east on the equator.
constexpr double nominalMetres(Int ticks) { return toDegrees(ticks) * kRadiansPerDegree * kEquatorialRadius; }

/// How far the Earth's surface rises above the middle of a flat face of this many ticks.
inline double sagAcross(const Int3& size) { return sagOf(std::hypot(nominalMetres(size.x), nominalMetres(size.y))); }

/// The metres by which to raise a flat roof of this size, so that its middle does not sink below the true one, or into
/// the ground. Less than a metre is not worth it.
inline double liftFor(const Int3& size) {
  const double sag = sagAcross(size);
  return sag > 1 ? sag : 0;
}

inline Position toPosition(const Int3& ticks) { return {toDegrees(ticks.x), toDegrees(ticks.y), toHeight(ticks.z)}; }

inline OrientedBox toOrientedBox(const Box& box) {
  return OrientedBox::around(toPosition(box.low), toPosition(box.high));
}

}  // namespace bdg
