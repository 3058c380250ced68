#include "code/lattice.h"

#include "base/error.h"

namespace bdg {
namespace {

/// ln(1 + π/180) / kDegree: the growth of the logarithm of the radius in one tick.
constexpr double kGrowthPerTick = 2.3468333772353844e-9;

}  // namespace

int checkedLevel(double value) {
  if (!(value >= 1 && value <= kFinestLevel) || value != std::floor(value)) {
    fail("invalid-level", "Level ", Named{"value", value}, " is not a whole number from 1 to 10.");
  }
  return static_cast<int>(value);
}

Int wholeTicks(double degrees) {
  // The product can round across a line: 4.1° does. True division settles it.
  const auto ticks = static_cast<Int>(degrees * kDegree);
  if (toDegrees(ticks + 1) <= degrees) return ticks + 1;
  return toDegrees(ticks) > degrees ? ticks - 1 : ticks;
}

double toHeight(Int ticks) { return kEquatorialRadius * std::expm1(static_cast<double>(ticks) * kGrowthPerTick); }

Int heightTick(double height) {
  const double ticks = std::log1p(height / kEquatorialRadius) / kGrowthPerTick;
  const double nearest = std::nearbyint(ticks);
  if (std::abs(ticks - nearest) > 1e-3) return static_cast<Int>(std::floor(ticks));
  // So close to a boundary, the answer must agree with `toHeight` to the last bit.
  const auto boundary = static_cast<Int>(nearest);
  return toHeight(boundary) <= height ? boundary : boundary - 1;
}

void checkHeight(double height, const char* name) {
  static const double lowest = toHeight(-kHeightLimit);
  static const double highest = toHeight(kHeightLimit);
  if (!(height >= lowest && height < highest)) {
    fail("invalid-height", name, " ", Named{"value", height}, " is not a number of metres from -6302106 to 528680171.");
  }
}

}  // namespace bdg
