#pragma once

#include <deque>

#include "base/steps.h"
#include "flight/indexed_route.h"

namespace bdg {

/// An aircraft, with its margins, in a cell. The times are whole milliseconds since 1970, and both are included.
struct Stay {
  Int3 cell{};
  double from = 0, to = 0;
};

/// Lists a flight's stays in the cells of its corridor, by the time at which each starts.
class Occupancy final : public SteppedTask {
 public:
  static constexpr size_t kMostStays = 2'000'000;

  /// Throws unless the route has times. Its margins may be 0. A step throws if the stays are too many.
  Occupancy(IndexedRoute route, int level);

  [[nodiscard]] int level() const { return level_; }
  /// Once it is done.
  [[nodiscard]] const std::vector<Stay>& stays() const { return stays_; }

 private:
  Steps run() override;
  Steps addSegment(size_t index);
  Steps makeRoom();
  void add(const Stay& stay);
  [[nodiscard]] uint32_t& slotOf(const Int3& cell);

  IndexedRoute route_;
  int level_;
  std::deque<Stay> found_;
  std::vector<uint32_t> latest_;  ///< A hash table by cell, of 1 + the place of its latest stay in `found_`.
  std::vector<Stay> stays_;
};

}  // namespace bdg
