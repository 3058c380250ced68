// Compiled for speed.
#include "code/cell.h"

#include <algorithm>

#include "base/error.h"

namespace bdg {
namespace {

Int indexOf(Int ticksAway, Int step, bool isNegative) {
  // Both fit in 32 bits, where division is several times as fast.
  const Int away = static_cast<uint32_t>(ticksAway) / static_cast<uint32_t>(step);
  return isNegative ? ~away : away;
}

Int indexAt(double degrees, Int step) {
  return indexOf(std::min(wholeTicks(std::abs(degrees)), kHalfTurn - 1), step, degrees < 0);
}

}  // namespace

CellSides sidesOf(const Cell& cell) {
  const auto side = [&](int axis, Int beyond) { return (cell.index[axis] + beyond) * stepOf(cell.level)[axis]; };
  const auto height = [&](Int beyond) { return cell.hasHeight ? toHeight(side(2, beyond)) : NAN; };
  return {
      toDegrees(side(0, 0)), toDegrees(side(1, 0)), toDegrees(side(0, 1)), toDegrees(side(1, 1)), height(0), height(1)};
}

void checkLonLat(double lon, double lat) {
  if (!(std::abs(lon) <= 180))
    fail("invalid-position", Unsaid{"problem", "out-of-range"}, Unsaid{"name", "longitude"}, "Longitude ",
         Named{"value", lon}, " is not a number from ", Named{"least", -180}, " to ", Named{"most", 180}, ".");
  if (!(std::abs(lat) <= 90)) {
    fail("invalid-position", Unsaid{"problem", "out-of-range"}, Unsaid{"name", "latitude"}, "Latitude ",
         Named{"value", lat}, " is not a number from ", Named{"least", -90}, " to ", Named{"most", 90}, ".",
         std::isfinite(lat) ? " Are the axes swapped? The order is longitude, latitude." : "");
  }
}

Cell cellAt(const Position& position, int level, bool hasHeight) {
  checkLonLat(position.lon, position.lat);
  if (std::abs(position.lat) >= 88) {
    fail("polar-cap", "Latitude ", Named{"value", position.lat},
         " is in a polar cap. Codes end at 88° north and south.");
  }
  const Int3& step = stepOf(level);
  Cell cell{{indexAt(position.lon, step.x), indexAt(position.lat, step.y), 0}, level, hasHeight};
  if (hasHeight) {
    checkHeight(position.height, "Height");
    const Int tick = heightTick(position.height);
    cell.index.z = indexOf(mirrored(tick), step.z, tick < 0);
  }
  return cell;
}

}  // namespace bdg
