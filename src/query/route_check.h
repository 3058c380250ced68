#pragma once

#include <deque>

#include "code/cell.h"
#include "flight/sweep.h"
#include "query/route_zones.h"

namespace bdg {

// Shared with web/.
enum class ConflictKind : uint8_t { Enters, Leaves, Ground };

/// An unbroken stretch of a route on which the aircraft is where it may not be.
struct Conflict {
  ConflictKind kind = ConflictKind::Enters;
  ZoneHandle zone = kNoZone;  ///< The keep-out zone that it enters.
  double start = 0;           ///< In segments from the route's start. Unlike distance and time, it always grows.
  Fix entry, exit;
  std::optional<Cell> cell;  ///< By level: the first that both hold. There is none where the zone has no cells.
};

/// Checks a route against some zones and the ground, for which it waits as `volume/ground_needs.h` tells.
class RouteCheck final : public SteppedTask {
 public:
  static constexpr size_t kMostConflicts = 1'000'000;

  /// With a `level`, keep-out zones are met at their cells.
  RouteCheck(IndexedRoute route, SurfacesRef surfaces, RouteZones zones, std::optional<int> level)
      : route_(std::move(route)), surfaces_(std::move(surfaces)), zones_(std::move(zones)), level_(level) {}

  /// The whole of the work, for a caller that is a coroutine itself.
  Steps run() override;

  // Once it is done. They are in the order of their entries.
  [[nodiscard]] size_t size() const { return order_.size(); }
  [[nodiscard]] const Conflict& operator[](size_t index) const { return conflicts_[order_[index]]; }

 private:
  using Candidate = RouteZones::Candidate;

  Steps checkKeepOut(const Candidate& zone);
  Steps checkKeepIns();
  Steps checkHeld(uint32_t index, std::span<const Candidate* const> zones);
  Steps putInOrder();

  /// Lengthens the last conflict, or starts one.
  Conflict& add(ConflictKind kind, ZoneHandle zone, uint32_t index, const Interval& shares);
  [[nodiscard]] std::optional<Datum> ground() const;

  IndexedRoute route_;
  SurfacesRef surfaces_;
  RouteZones zones_;
  std::optional<int> level_;
  std::deque<Conflict> conflicts_;
  std::vector<uint32_t> order_;
  double lastEnd_ = 0;
};

}  // namespace bdg
