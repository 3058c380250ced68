#pragma once

#include "airspace/airspace.h"
#include "query/selection.h"
#include "query/separation.h"

namespace bdg {

class Heading;

// Shared with web/.
inline constexpr size_t kMostAircraft = 200'000;

struct Traffic {
  std::vector<double> positions;      ///< lon, lat, height above the ellipsoid, lon, ….
  std::vector<float> velocities;      ///< East, north and up for each, or none.
  std::vector<ZoneHandle> corridors;  ///< One for each, which may be `kNoZone`, or none.
};

struct MonitorOptions {
  Selection selection;
  double range = 500, lookAhead = 30;  ///< Metres and seconds.
  std::optional<Separation> separation;
};

/// By aircraft, but for `pairs`.
struct TrafficReport {
  std::vector<ZoneHandle> nearest;
  std::vector<float> distance, secondsToConflict;
  std::vector<uint8_t> isOutside, isOffCorridor;
  std::vector<uint32_t> pairs;
};

/// Checks a fleet. Each aircraft meets the zones as they are at the step that comes to it, so this belongs to the
/// main thread. Throws on bad input.
class Monitor final : public SteppedTask {
 public:
  Monitor(std::shared_ptr<const Airspace> airspace, Traffic traffic, MonitorOptions options);

  [[nodiscard]] const TrafficReport& result() const { return report_; }

 private:
  Steps run() override;
  Steps readFleet();
  Steps checkAll(std::vector<uint32_t> waiting);

  /// These return false if they lacked some ground, which has then been asked for.
  bool check(uint32_t index);
  bool findNearest(uint32_t index, ZoneHandle own);
  bool findConflict(uint32_t index, ZoneHandle own);

  [[nodiscard]] double firstConflict(const Heading& heading, const Interval& period, ZoneHandle own);
  [[nodiscard]] double firstOutside(const Heading& heading, const Interval& period) const;

  std::shared_ptr<const Airspace> airspace_;
  Traffic traffic_;
  MonitorOptions options_;
  std::vector<Aircraft> fleet_;
  TrafficReport report_;

  size_t checked_ = 0, keepInsLeftOut_ = 0;
  std::vector<const Zone*> keepIns_;  ///< Those near the heading in hand.
  bool hasGround_ = true;
  double cost_ = 0;
};

}  // namespace bdg
