// Compiled for speed.
#include "query/monitor.h"

#include "airspace/member_times.h"
#include "base/error.h"
#include "flight/corridor.h"
#include "flight/leaving.h"
#include "query/zones_near.h"
#include "volume/ground_needs.h"

namespace bdg {
namespace {

constexpr double kMostMetres = 100e3, kMostSeconds = 3600, kMostSpeed = 1000;

/// Ticks: about 4 km. Ground that is farther, and unknown, is taken as near as it could be.
constexpr Int kFarthestFetch = 262'144;

void checkWithin(const char* name, double value, double most, const char* unit) {
  if (value >= 0 && value <= most) return;
  fail("invalid-option", Unsaid{"problem", "out-of-range"}, Named{"name", name}, " ", Named{"value", value},
       " is not a number of ", unit, " from ", Named{"least", 0}, " to ", Named{"most", most}, ".");
}

float roundedDown(double value) {
  const auto nearest = static_cast<float>(value);
  return nearest > value ? std::nextafter(nearest, 0.0F) : nearest;
}

/// The shares of a period in which a zone is active. An empty period stands for any time.
Intervals whileActive(const Zone& zone, const Interval& period) {
  if (period.empty() || zone.schedule.windows.empty()) return Intervals(kThroughout);
  Intervals shares;
  for (const Interval& each : zone.schedule.activeIn(period)) shares.add(whileWithin(period.low, period.high, each));
  return shares;
}

/// Without a time, every member of a combination counts, as every zone does.
const Volume& volumeDuring(const Zone& zone, const Interval& period, VolumeRef& copy) {
  return period.empty() ? *zone.volume : reliableDuring(*zone.volume, period, copy);
}

Interval momentOf(const std::optional<double>& time) { return time ? Interval{*time, *time} : Interval(); }

}  // namespace

Monitor::Monitor(std::shared_ptr<const Airspace> airspace, Traffic traffic, MonitorOptions options)
    : airspace_(std::move(airspace)), traffic_(std::move(traffic)), options_(std::move(options)) {
  checkWithin("range", options_.range, kMostMetres, "metres");
  checkWithin("lookAhead", options_.lookAhead, kMostSeconds, "seconds");
  if (const std::optional<Separation>& separation = options_.separation) {
    checkWithin("separation.horizontal", separation->horizontal, kMostMetres, "metres");
    checkWithin("separation.vertical", separation->vertical, kUnlimited, "metres");
  }
  const size_t count = traffic_.positions.size() / 3;
  report_.nearest.assign(count, kNoZone);
  report_.distance.resize(count);
  report_.secondsToConflict.resize(count);
  report_.isOutside.resize(count);
  report_.isOffCorridor.resize(count);
}

Steps Monitor::readFleet() {
  fleet_.reserve(report_.nearest.size());
  for (size_t i = 0; i < traffic_.positions.size(); i += 3) {
    const Position position{traffic_.positions[i], traffic_.positions[i + 1], traffic_.positions[i + 2]};
    const std::vector<float>& speeds = traffic_.velocities;
    const glm::dvec3 velocity = speeds.empty() ? glm::dvec3(0) : glm::dvec3(speeds[i], speeds[i + 1], speeds[i + 2]);
    try {
      checkLonLat(position.lon, position.lat);
      checkHeight(position.height, "Height");
      checkWithin("speed", glm::length(velocity), kMostSpeed, "metres a second");
    } catch (const Error& error) {
      fail(error.code(), "Aircraft ", Named{"index", i / 3}, ": ", error);
    }
    fleet_.emplace_back(position, velocity);
    co_yield 5;
  }
}

Steps Monitor::run() {
  co_yield readFleet();
  if (options_.separation) co_yield findPairs(fleet_, *options_.separation, options_.lookAhead, report_.pairs);
  for (const ZoneHandle handle : options_.selection.leftOut) {
    const ZoneRef zone = airspace_->find(handle);
    keepInsLeftOut_ += static_cast<size_t>(zone && zone->volume->role() == Role::KeepIn);
    co_yield 5;
  }

  // Neighbours come one after the other, while their zones are in the cache.
  std::vector<CoarseBox> places;
  places.reserve(fleet_.size());
  for (const Aircraft& aircraft : fleet_) {
    const Int3 place(aircraft.position.lon * kDegree, aircraft.position.lat * kDegree, 0);
    places.push_back(CoarseBox::around({place, place + Int{1}}));
  }
  PackedTreeBuilder sorter(std::move(places));
  while (!sorter.advance()) co_yield static_cast<double>(fleet_.size());
  std::vector<uint32_t> waiting(fleet_.size());
  for (uint32_t i = 0; i < waiting.size(); ++i) waiting[i] = sorter.order(i);

  // No zone is named that has been removed since.
  while (!waiting.empty()) {
    const uint64_t revision = airspace_->revision();
    co_yield checkAll(std::exchange(waiting, {}));
    for (uint32_t i = 0; i < fleet_.size() && airspace_->revision() != revision; ++i) {
      if (report_.nearest[i] != kNoZone && !airspace_->find(report_.nearest[i])) waiting.push_back(i);
    }
  }
}

Steps Monitor::checkAll(std::vector<uint32_t> waiting) {
  for (std::vector<uint32_t> lacking; !waiting.empty(); waiting = std::exchange(lacking, {})) {
    for (const uint32_t index : waiting) {
      if (!check(index)) {
        lacking.push_back(index);
      } else if (++checked_ < fleet_.size()) {
        report(static_cast<double>(checked_) / static_cast<double>(fleet_.size()));
      }
      co_yield std::exchange(cost_, 0);
    }
    if (!lacking.empty()) co_yield Steps::kCostOfStep;
  }
}

bool Monitor::check(uint32_t index) {
  const ZoneHandle own = traffic_.corridors.empty() ? kNoZone : traffic_.corridors[index];
  if (own != kNoZone) {
    const ZoneRef corridor = airspace_->find(own);
    DistanceSearch search(fleet_[index], 0, options_.selection.time);
    if (corridor && !requestGround(*corridor->volume, search.reach())) return false;
    const std::optional<double>& time = options_.selection.time;
    const bool isOn = corridor && (!time || corridor->schedule.isActiveAt(*time)) && search.approach(*corridor->volume);
    report_.isOffCorridor[index] = static_cast<uint8_t>(!isOn);
  }
  cost_ += 100;
  const bool hasNearest = findNearest(index, own);
  return findConflict(index, own) && hasNearest;
}

bool Monitor::findNearest(uint32_t index, ZoneHandle own) {
  DistanceSearch search(fleet_[index], options_.range, options_.selection.time);
  const Int3 place(search.ticks());
  const Box nearby{place - kFarthestFetch, place + kFarthestFetch};
  bool hasGround = true;
  ZoneHandle nearest = kNoZone;
  forEachNear(airspace_->index(), search, [&](const Zone& zone) {
    const Volume& volume = *zone.volume;
    const bool isLevel = volume.surfaces() == nullptr;
    cost_ += isLevel ? 50 : 2000;
    if (zone.handle != own && volume.role() == Role::KeepOut && options_.selection.hasNow(zone)) {
      if (!(isLevel || requestGround(volume, search.reach() & nearby))) {
        hasGround = false;
      } else if (VolumeRef copy; search.approach(volumeDuring(zone, momentOf(options_.selection.time), copy))) {
        nearest = zone.handle;
      }
    }
  });
  report_.nearest[index] = nearest;
  report_.distance[index] = roundedDown(search.distance());
  return hasGround;
}

bool Monitor::findConflict(uint32_t index, ZoneHandle own) {
  Aircraft aircraft = fleet_[index];
  const std::optional<double>& now = options_.selection.time;
  const double pieces =
      std::max(std::ceil(glm::length(glm::dvec2(aircraft.velocity)) * options_.lookAhead / Heading::kMostMetres), 1.0);
  const double seconds = options_.lookAhead / pieces;
  const bool hasKeepIns = airspace_->keepInCount() > keepInsLeftOut_;
  hasGround_ = true;
  double first = kUnlimited;
  // Without times, no zone is met that is farther than the nearest.
  const double way = glm::length(aircraft.velocity) * options_.lookAhead;
  const bool isClear = !now && 1.01 * way < std::min<double>(report_.distance[index], options_.range);
  const bool isSettled = !hasKeepIns && (isClear || report_.distance[index] == 0);
  for (int piece = 0; piece < pieces && first == kUnlimited && !isSettled; ++piece) {
    const Interval period =
        now ? Interval{*now + 1000 * seconds * piece, *now + 1000 * seconds * (piece + 1)} : Interval();
    const Heading heading(aircraft, seconds, now ? std::optional(period.low) : std::nullopt);
    double share = firstConflict(heading, period, own);
    if (hasKeepIns) {
      const double leaves = firstOutside(heading, period);
      if (piece == 0) {
        const auto holds = [&](const Zone* zone) {
          const Position& at = aircraft.position;
          VolumeRef copy;
          return options_.selection.hasNow(*zone) &&
                 volumeDuring(*zone, momentOf(now), copy).contains(at.lon, at.lat, at.height) &&
                 (!now || !asMoving(*zone->volume) || DistanceSearch(aircraft, 0, now).approach(*zone->volume));
        };
        report_.isOutside[index] = static_cast<uint8_t>(leaves == 0 && std::ranges::none_of(keepIns_, holds));
      }
      share = std::min(share, leaves);
    }
    if (share <= 1) first = (piece + share) * seconds;
    const Position& end = heading.end();
    if (piece + 1 < pieces) aircraft = Aircraft({std::remainder(end.lon, 360), end.lat, end.height}, aircraft.velocity);
  }
  report_.secondsToConflict[index] = report_.distance[index] == 0 ? 0 : roundedDown(first);
  return hasGround_;
}

/// With a keep-out zone. It also finds `keepIns_`.
double Monitor::firstConflict(const Heading& heading, const Interval& period, ZoneHandle own) {
  double first = kUnlimited;
  keepIns_.clear();
  forEachAlong(airspace_->index(), heading, [&](const Zone& zone) {
    cost_ += 100;
    const Volume& volume = *zone.volume;
    if (!options_.selection.has(zone) || (zone.handle == own && volume.role() == Role::KeepOut)) return;
    if (!(volume.surfaces() == nullptr || requestGround(volume, heading.reach()))) {
      hasGround_ = false;
    } else if (volume.role() == Role::KeepIn) {
      keepIns_.push_back(&zone);
    } else if (first > 0) {
      VolumeRef copy;
      first = std::min(first, heading.firstTouch(volumeDuring(zone, period, copy), whileActive(zone, period)));
    }
  });
  return first;
}

double Monitor::firstOutside(const Heading& heading, const Interval& period) const {
  std::vector<KeepIn> active;
  std::vector<VolumeRef> copies;
  for (const Zone* zone : keepIns_) {
    const Volume& volume = volumeDuring(*zone, period, copies.emplace_back());
    Intervals shares = whileActive(*zone, period);
    if (shares.covers(Intervals(kThroughout)) && heading.plainlyStaysIn(volume)) return kUnlimited;
    active.push_back({&volume, std::move(shares)});
  }
  return active.empty() ? 0 : whileOutside(active, heading.sweep()).hull().low;
}

}  // namespace bdg
