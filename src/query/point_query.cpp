#include "query/point_query.h"

#include "base/sort.h"
#include "code/cell.h"
#include "code/turns.h"
#include "flight/corridor.h"

namespace bdg {
namespace {

/// The point's cell, or without a level the ticks that touch it.
Box placeOf(const PointQuery& query) {
  const Position position{query.lon, query.lat, query.height.value_or(0)};
  Box place;
  if (query.level) {
    place = cellAt(position, *query.level).box();
  } else {
    checkLonLat(position.lon, position.lat);
    checkHeight(position.height, "Height");
    const Int3 corner(std::llround(position.lon * kDegree), std::llround(position.lat * kDegree),
                      heightTick(position.height));
    place = {corner - Int{1}, corner + Int{1}};
  }
  if (!query.height) {
    place.low.z = -kHeightLimit;
    place.high.z = kHeightLimit;
  }
  return place;
}

bool hasCellIn(const Volume& volume, const Box& place, const Int3& step) {
  bool found = false;
  forEachTurn(volume.underCeiling(place, step), volume.bounds(), [&](const Box& box) {
    found = found || !volume.cover(Window::over(box, step), Containment::Overlap).empty();
  });
  return found;
}

bool holds(const Volume& volume, const PointQuery& query, const Box& place) {
  if (!query.level) return volume.contains(query.lon, query.lat, query.height);
  // A zone that starts above the ceiling has no cells to answer by.
  const bool isAboveCells = volume.isUnlimited() && (volume.bounds().empty() || place.low.z >= volume.bounds().high.z);
  return hasCellIn(volume, place, stepOf(*query.level)) ||
         (isAboveCells && volume.contains(query.lon, query.lat, query.height));
}

bool isThereAt(const Zone& zone, const Box& place, double time) {
  const Corridor* moving = asMoving(*zone.volume);
  return zone.schedule.isActiveAt(time) && (!moving || !moving->periodsIn(place, {time, time}).empty());
}

}  // namespace

std::vector<ZoneHandle> zonesAt(const Airspace& airspace, const PointQuery& query) {
  const Box place = placeOf(query);
  std::vector<ZoneHandle> found;
  airspace.index().forEachOverlapping(place, [&](const ZoneRef& zone) {
    if (holds(*zone->volume, query, place) && (!query.time || isThereAt(*zone, place, *query.time))) {
      found.push_back(zone->handle);
    }
  });
  sortBy(found);
  return found;
}

}  // namespace bdg
