#include "code/lattice.h"

#include "base/error.h"

namespace bdg {
namespace {

/// ln(1 + π/180) / kDegree: the growth of the logarithm of the radius in one tick.
constexpr double kGrowthPerTick = 2.3468333772353844e-9;

bool isNearWhole(double ticks) { return std::abs(ticks - std::nearbyint(ticks)) <= 1e-3; }

/// ln(1 + x). Up to 30 km, five terms are right to about a millionth of a tick.
double logOfOnePlus(double x) {
  return std::abs(x) > 0.005 ? std::log1p(x) : x * (1 - x * (1.0 / 2 - x * (1.0 / 3 - x * (1.0 / 4 - x * (1.0 / 5)))));
}

}  // namespace

int checkedLevel(double value) {
  if (!(value >= 1 && value <= kFinestLevel) || value != std::floor(value)) {
    fail("invalid-level", "Level ", Named{"value", value}, " is not a whole number from 1 to 10.");
  }
  return static_cast<int>(value);
}

Int wholeTicks(double degrees) {
  const double product = degrees * kDegree;
  const auto ticks = static_cast<Int>(product);
  if (!isNearWhole(product)) return ticks;
  // The product can round across a line: 4.1° does. True division settles it.
  if (toDegrees(ticks + 1) <= degrees) return ticks + 1;
  return toDegrees(ticks) > degrees ? ticks - 1 : ticks;
}

double toHeight(Int ticks) { return kEquatorialRadius * std::expm1(static_cast<double>(ticks) * kGrowthPerTick); }

Int heightTick(double height) {
  const double ticks = logOfOnePlus(height * (1 / kEquatorialRadius)) * (1 / kGrowthPerTick);
  if (!isNearWhole(ticks)) return static_cast<Int>(std::floor(ticks));
  // So close to a boundary, the answer must agree with `toHeight` to the last bit.
  const auto boundary = static_cast<Int>(std::nearbyint(ticks));
  return toHeight(boundary) <= height ? boundary : boundary - 1;
}

void checkHeight(double height, const char* name) {
  if (std::abs(height) < 6e6) return;
  static const double lowest = toHeight(-kHeightLimit);
  static const double highest = toHeight(kHeightLimit);
  if (!(height >= lowest && height < highest)) {
    fail("invalid-height", name, " ", Named{"value", height}, " is not a number of metres from -6302106 to 528680171.");
  }
}

}  // namespace bdg
