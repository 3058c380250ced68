#include <doctest/doctest.h>

#include <map>

#include "airspace/airspace.h"
#include "code/turns.h"
#include "support.h"

namespace bdg::test {
namespace {

/// The index reads no more of a volume than its box.
class JustBox final : public Volume {
 public:
  explicit JustBox(const Box& box) : box_(box) {}

  [[nodiscard]] Box bounds() const override { return box_; }
  [[nodiscard]] Spans cover(const Window& /*window*/, Containment /*containment*/) const override { return {}; }
  [[nodiscard]] std::optional<Part> partIn(const Box& /*box*/) const override { return std::nullopt; }
  [[nodiscard]] bool contains(double /*lon*/, double /*lat*/, std::optional<double> /*height*/) const override {
    return false;
  }

 private:
  Box box_;
};

/// Most are near 0° or 180°, where they meet. Some are a whole turn wide, and some are empty.
Box anyBox(Random& random) {
  const Int reach = random.among<Int>({9, 300, kDegree, kHalfTurn});
  const Int x = random.among<Int>({0, kHalfTurn}) + random.integer(-reach, reach);
  const Int3 low(floorMod(x + kHalfTurn, kFullTurn) - kHalfTurn, random.integer(-reach, reach) / 4,
                 random.integer(-9, 9));
  const Int width = random.chance(0.01) ? kFullTurn : random.integer(0, reach);
  return {low, low + Int3(width, random.integer(0, reach / 4), random.integer(0, 9))};
}

}  // namespace

TEST_CASE("the index finds what a look at every zone does, through batches of changes and removals") {
  Random random(31);
  Airspace airspace;
  std::map<ZoneHandle, Box> model;
  ZoneHandle next = 0;
  for (int round = 0; round < 120; ++round) {
    Batch batch;
    const double churn = random.among({0.0, 0.0, 0.05, 0.9});
    for (auto& [handle, box] : model) {
      if (!random.chance(churn)) continue;
      if (random.chance(0.5)) {
        batch.removals.push_back(handle);
        continue;
      }
      const bool isSame = random.chance(0.3);
      if (isSame) batch.sameShapes.push_back(batch.changes.size());
      if (!isSame) box = anyBox(random);
      batch.changes.push({handle, std::make_shared<JustBox>(box)});
    }
    for (Int more = random.among<Int>({1, 1, 9, 400}); more > 0; --more) {
      const Box box = anyBox(random);
      const bool isDropped = random.chance(0.05);
      if (!isDropped) model[next] = box;
      batch.changes.push({isDropped ? kNoZone : next++, std::make_shared<JustBox>(box)});
    }
    for (const ZoneHandle handle : batch.removals) model.erase(handle);
    batch.finish();
    airspace.commit(batch);
    while (random.chance(0.9) && !airspace.tidy()) continue;

    for (int probe = 0; probe < 20; ++probe) {
      const Box window = anyBox(random);
      std::vector<ZoneHandle> expected, found, over;
      airspace.index().forEachOverlapping(window, [&](const ZoneRef& zone) { found.push_back(zone->handle); });
      const Position corner = toPosition(window.low);
      airspace.index().forEachOver(corner.lon, corner.lat, [&](const ZoneRef& zone) { over.push_back(zone->handle); });
      const Box touching{window.low - Int3(1, 1, kHeightLimit), window.low + Int3(1, 1, kHeightLimit)};
      for (const auto& [handle, box] : model) {
        if (overlapsAtAnyTurn(box, window)) expected.push_back(handle);
        if (overlapsAtAnyTurn(box, touching)) REQUIRE(std::ranges::count(over, handle) > 0);
      }
      std::ranges::sort(found);
      REQUIRE(found == expected);
    }
  }
}

}  // namespace bdg::test
