#include "bindings/routes.h"

#include <bit>

#include "bindings/airspace.h"
#include "bindings/guard.h"
#include "bindings/surfaces.h"
#include "bindings/volumes.h"
#include "code/text_code.h"
#include "flight/corridor.h"
#include "query/route_check.h"

namespace bdg {
namespace {

// Shared with web/.
struct PointRecord {
  double lon, lat, height, distance, time;
};

/// Two `PointRecord`s follow it, the entry and the exit.
// Shared with web/.
struct ConflictRecord {
  double kind, zone;
};

std::unique_ptr<RouteLayout> layOutRoute(const SurfacesBinding& surfaces, size_t size, int reference,
                                         double horizontalMargin, double verticalMargin, double timeMargin,
                                         double clearance) {
  const RouteInput settings{
      {}, {}, {horizontalMargin, verticalMargin, timeMargin}, static_cast<Reference>(reference), clearance};
  auto layout = std::make_unique<RouteLayout>(surfaces.surfaces, settings);
  layout->positions.reserve(3 * size);
  layout->times.reserve(size);
  return layout;
}

void addPositions(RouteLayout& self, const val& positions, const val& times) {
  std::ranges::copy(toVector<double>(positions), std::back_inserter(self.positions));
  std::ranges::copy(toVector<double>(times), std::back_inserter(self.times));
}

std::unique_ptr<VolumeBinding> corridorOf(const RouteLayout& self) {
  return toBinding(std::make_shared<Corridor>(self.route));
}

/// The first part of a check, after which JavaScript may leave zones out.
class ZoneSearch final : public SteppedTask {
 public:
  ZoneSearch(const RouteLayout& layout, const AirspaceBinding& airspace, std::optional<int> level, bool isFiltered)
      : route_(layout.route),
        surfaces_(layout.surfaces),
        airspace_(airspace.airspace),
        level_(level),
        isFiltered_(isFiltered) {}

  [[nodiscard]] val handles() const {
    std::vector<ZoneHandle> list;
    list.reserve(zones_.candidates.size());
    for (const RouteZones::Candidate& candidate : zones_.candidates) list.push_back(candidate.handle);
    return copyOf(list);
  }

  /// `leftOut` is in ascending order.
  std::unique_ptr<RouteCheck> check(const val& leftOut) {
    const std::vector<ZoneHandle> list = toVector<ZoneHandle>(leftOut);
    if (isFiltered_) zones_.keepOnly([&](ZoneHandle handle) { return !std::ranges::binary_search(list, handle); });
    return std::make_unique<RouteCheck>(route_, surfaces_, std::move(zones_), level_);
  }

 private:
  Steps run() override { return zones_.find(*airspace_, route_, level_, isFiltered_); }

  IndexedRoute route_;
  SurfacesRef surfaces_;
  std::shared_ptr<const Airspace> airspace_;
  std::optional<int> level_;
  bool isFiltered_;
  RouteZones zones_;
};

std::unique_ptr<ZoneSearch> searchIn(const RouteLayout& self, const AirspaceBinding& airspace, bool hasLevel,
                                     double level, bool isFiltered) {
  return std::make_unique<ZoneSearch>(self, airspace, hasLevel ? std::optional(checkedLevel(level)) : std::nullopt,
                                      isFiltered);
}

val recordsOf(const RouteCheck& self, size_t first, size_t count) {
  std::vector<double> numbers;
  const auto append = [&](const auto& record) {
    std::ranges::copy(std::bit_cast<std::array<double, sizeof record / sizeof(double)>>(record),
                      std::back_inserter(numbers));
  };
  for (size_t i = first; i < std::min(first + count, self.size()); ++i) {
    append(ConflictRecord{static_cast<double>(self[i].kind), static_cast<double>(self[i].zone)});
    for (const Fix& fix : {self[i].entry, self[i].exit}) {
      append(PointRecord{fix.position.lon, fix.position.lat, fix.position.height, fix.distance, fix.time});
    }
  }
  return copyOf(numbers);
}

/// Empty if it has none.
std::string codeOf(const RouteCheck& self, size_t conflict) {
  const std::optional<Cell>& cell = self[conflict].cell;
  return cell ? toCode(*cell) : "";
}

}  // namespace

EMSCRIPTEN_BINDINGS(routes) {
  emscripten::function("layOutRoute", guarded<&layOutRoute>);
  emscripten::class_<RouteLayout, emscripten::base<Task>>("RouteLayout")
      .function("add", guarded<&addPositions>)
      .function("corridor", guarded<&corridorOf>)
      .function("searchIn", guarded<&searchIn>);
  emscripten::class_<ZoneSearch, emscripten::base<Task>>("ZoneSearch")
      .function("handles", guarded<&ZoneSearch::handles>)
      .function("check", guarded<&ZoneSearch::check>);
  emscripten::class_<RouteCheck, emscripten::base<Task>>("RouteCheck")
      .function("records", guarded<&recordsOf>)
      .function("codeOf", guarded<&codeOf>);
}

}  // namespace bdg
