#pragma once

#include "airspace/airspace.h"
#include "base/steps.h"
#include "query/selection.h"

namespace bdg {

/// Finds each two zones that share some volume, or some cell of a level, for some time. Touching is not sharing.
class OverlapSearch final : public SteppedTask {
 public:
  static constexpr size_t kMostPairs = 2'000'000;

  /// It takes the zones that there are now, each with the shape that it has at one of the first steps.
  OverlapSearch(const Airspace& airspace, Selection selection, std::optional<int> level);

  /// Two for each pair, the older first, in order. Throws if they are too many.
  [[nodiscard]] const std::vector<ZoneHandle>& pairs() const { return pairs_; }

 private:
  struct Subject {
    ZoneRef zone;
    VolumeRef volume;
  };

  Steps run() override;
  Steps compare(const Subject& a, const Subject& b, bool& isShared) const;
  Steps flightMeets(const Subject& flight, const Subject& other, bool& isShared) const;
  Steps shareCell(const Subject& a, const Subject& b, bool& isShared) const;
  [[nodiscard]] bool areTogetherIn(const Subject& a, const Subject& b, const Box& box) const;

  Selection selection_;
  std::optional<int> level_;
  std::vector<Subject> subjects_;
  std::vector<ZoneHandle> pairs_;
};

}  // namespace bdg
