// Compiled for speed.
#include "query/point_query.h"

#include "airspace/member_times.h"
#include "base/error.h"
#include "base/sort.h"
#include "code/cell.h"
#include "code/turns.h"
#include "flight/corridor.h"
#include "volume/ground_needs.h"

namespace bdg {
namespace {

struct Probe : PointQuery::Options {
  double lon = 0, lat = 0;
  std::optional<double> height;
};

/// The point's cell, or without a level the ticks that touch it.
[[gnu::noinline]] Box placeOf(const Probe& query) {
  const Position position{query.lon, query.lat, query.height.value_or(0)};
  Box place;
  if (query.level) {
    place = cellAt(position, *query.level).box();
  } else {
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
    found = found || !volume.cover(Window::over(box, step), volume.containment()).empty();
  });
  return found;
}

bool holdsByCells(const Volume& volume, const Probe& query, const Box& place) {
  // Cells that are 27 km tall or more are not worth the ground under them: safe answers will do.
  constexpr int kCoarsestOnGround = 4;
  if (*query.level >= kCoarsestOnGround) requestGroundAt(volume, Window::over(place, stepOf(*query.level)));
  // A zone that starts above the ceiling has no cells to answer by.
  const bool isAboveCells = volume.isUnlimited() && (volume.bounds().empty() || place.low.z >= volume.bounds().high.z);
  return hasCellIn(volume, place, stepOf(*query.level)) ||
         (isAboveCells && volume.contains(query.lon, query.lat, query.height));
}

[[gnu::noinline]] bool isThereAt(double time, const Zone& zone, const Probe& query) {
  const Corridor* moving = asMoving(*zone.volume);
  return zone.schedule.isActiveAt(time) && (!moving || !moving->periodsIn(placeOf(query), {time, time}).empty());
}

/// Whether `test(volume)` holds for the zone as it is at the query's time.
bool holdsThen(const Zone& zone, const Probe& query, auto&& test) {
  if (!query.time) return test(*zone.volume);
  VolumeRef copy;
  return test(reliableDuring(*zone.volume, {*query.time, *query.time}, copy)) && isThereAt(*query.time, zone, query);
}

bool holdsExactly(const Zone& zone, const Probe& query) {
  return holdsThen(zone, query,
                   [&](const Volume& volume) { return volume.contains(query.lon, query.lat, query.height); });
}

/// Whether `checkHeight` is sure to take it.
bool isPlainHeight(double height) { return std::abs(height) < 6e6; }

/// Returns how many are left, with none twice.
size_t inOrder(std::span<ZoneHandle> handles) {
  if (handles.size() < 2) return handles.size();
  if (handles.size() == 2 && handles[0] != handles[1]) {
    std::tie(handles[0], handles[1]) = std::pair(std::min(handles[0], handles[1]), std::max(handles[0], handles[1]));
    return 2;
  }
  sortBy(handles);
  return std::ranges::unique(handles).begin() - handles.begin();
}

}  // namespace

std::span<const ZoneHandle> PointQuery::zonesAt(const Airspace& airspace, double lon, double lat,
                                                std::optional<double> height, const Options& options) {
  if (!(std::abs(lon) <= 180 && std::abs(lat) <= 90)) checkLonLat(lon, lat);
  if (height && !isPlainHeight(*height)) checkHeight(*height, "Height");
  const Probe query{options, lon, lat, height};
  found_.clear();
  if (options.level) {
    const Box place = placeOf(query);
    airspace.index().forEachOverlapping(place, [&](const ZoneRef& zone) {
      if (holdsThen(*zone, query, [&](const Volume& volume) { return holdsByCells(volume, query, place); }))
        found_.push_back(zone->handle);
    });
  } else {
    airspace.index().forEachOver(lon, lat, [&](const ZoneRef& zone) {
      if (holdsExactly(*zone, query)) found_.push_back(zone->handle);
    });
  }
  return std::span(found_).first(inOrder(found_));
}

PointBatchQuery::PointBatchQuery(std::shared_ptr<const Airspace> airspace, std::vector<double> coordinates,
                                 size_t dimensions, size_t firstIndex, const PointQuery::Options& options)
    : airspace_(std::move(airspace)),
      coordinates_(std::move(coordinates)),
      dimensions_(dimensions),
      firstIndex_(firstIndex),
      options_(options) {}

bool PointBatchQuery::advance() {
  // What a point costs follows the zones that hold it.
  const size_t enough = work() + (options_.level ? 64 : 2048);
  while (next_ < coordinates_.size() && work() < enough) {
    const size_t end = std::min(next_ + PointGroup::kSize * dimensions_, coordinates_.size());
    if (!options_.level && next_ >= aloneUntil_ && answerAsGroup(end)) continue;
    if (next_ >= aloneUntil_) aloneUntil_ = end;
    if (!answerOneByOne(aloneUntil_, enough)) return false;
  }
  return next_ == coordinates_.size();
}

bool PointBatchQuery::answerAsGroup(size_t end) {
  const std::span points = std::span(coordinates_).first(end).subspan(next_);
  const auto candidates = group_.search(airspace_->index(), points, dimensions_);
  if (!candidates) return false;
  for (size_t at = 2; dimensions_ == 3 && at < points.size(); at += 3) {
    if (!isPlainHeight(points[at])) return false;
  }

  // No branch hangs on how many candidates a point has, or on which of them hold it.
  const uint32_t misses = SurfaceStore::misses;
  const size_t before = handles.size();
  handles.resize(before + candidates->size());
  std::array<uint32_t, PointGroup::kSize> counts{};
  const bool hasHeights = dimensions_ == 3, hasTime = options_.time.has_value();
  for (ZoneHandle* out = handles.data() + before; const auto& [place, zone] : *candidates) {
    const double* point = &points[place * dimensions_];
    const std::optional<double> height = hasHeights ? std::optional(point[2]) : std::nullopt;
    const auto isFound = static_cast<uint32_t>(hasTime ? holdsExactly(*zone, {options_, point[0], point[1], height})
                                                       : zone->volume->contains(point[0], point[1], height));
    *out = zone->handle;
    out += isFound;
    counts[place] += isFound;
  }
  if (SurfaceStore::misses != misses) return handles.resize(before), false;

  size_t size = before;
  const std::span answers = std::span(counts).first(points.size() / dimensions_);
  for (uint32_t& count : answers) {
    if (count > 1) {
      const size_t distinct = inOrder(std::span(handles).subspan(size, count));
      handles.erase(handles.begin() + size + distinct, handles.begin() + size + count);
      count = distinct;
    }
    size += count;
    count = size;
  }
  ends.insert(ends.end(), answers.begin(), answers.end());
  handles.resize(size);
  next_ = end;
  return true;
}

bool PointBatchQuery::answerOneByOne(size_t end, size_t enough) try {
  const uint32_t misses = SurfaceStore::misses;
  for (; next_ < end && work() < enough; next_ += dimensions_) {
    const double* point = &coordinates_[next_];
    const std::optional<double> height = dimensions_ == 3 ? std::optional(point[2]) : std::nullopt;
    const std::span<const ZoneHandle> found = query_.zonesAt(*airspace_, point[0], point[1], height, options_);
    if (SurfaceStore::misses != misses) return lookAhead(), false;
    for (const ZoneHandle handle : found) handles.push_back(handle);
    ends.push_back(handles.size());
  }
  return next_ == end;
} catch (const Error& error) {
  fail(error.code(), "Position ", Named{"index", firstIndex_ + next_ / dimensions_}, ": ", error);
}

/// The ground for the next points is fetched along with that for this one.
void PointBatchQuery::lookAhead() {
  const std::span rest = std::span(coordinates_).subspan(next_);
  const std::span points = rest.first(std::min(2 * PointGroup::kSize * dimensions_, rest.size()));
  for (const auto& [place, zone] :
       group_.search(airspace_->index(), points, dimensions_).value_or(std::span<PointGroup::Candidate>())) {
    const double* point = &points[place * dimensions_];
    std::ignore = zone->volume->contains(point[0], point[1], dimensions_ == 3 ? std::optional(point[2]) : std::nullopt);
  }
}

double PointBatchQuery::progress() const {
  return static_cast<double>(next_) / static_cast<double>(std::max<size_t>(coordinates_.size(), 1));
}

}  // namespace bdg
