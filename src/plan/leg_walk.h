#pragma once

#include "base/steps.h"
#include "plan/free_space.h"

namespace bdg::plan {

/// Follows a leg's geodesic through the squares, in whichever layers are cheapest. It changes height only where it
/// must, and as steeply as it likes: `plan/profile.h` evens that out once the track is settled.
class LegWalk {
 public:
  /// The aircraft's way through one layer of one square.
  struct Pass {
    Interval heights;
    double height = 0, cost = 0;
    Place end{};
    uint32_t previous = 0;
  };

  explicit LegWalk(FreeSpace& space) : space_(space) {}

  [[nodiscard]] FreeSpace& space() const { return space_; }

  /// It gives up once it costs more than `most`.
  Steps walk(Vertex from, Place to, double most = kUnlimited, Fit fit = Fit::Rough);

  /// The last walk's cheapest end, among those whose layer holds a height if one is given. Null if there is none.
  [[nodiscard]] const Pass* arrival(std::optional<double> height = std::nullopt) const;
  /// With the climb to that height. It is infinite if there is no such end.
  [[nodiscard]] double costTo(double height) const;
  [[nodiscard]] size_t passCount() const { return passes_.size(); }
  /// Null for the first.
  [[nodiscard]] const Pass* before(const Pass& pass) const {
    return pass.previous == 0 ? nullptr : &passes_[pass.previous];
  }

 private:
  bool cross(const FreeSquare& square, Place end, double metres, double most);

  FreeSpace& space_;
  std::vector<Place> pieces_;
  std::vector<Pass> passes_;
  uint32_t latest_ = 0;  ///< The first of the passes through the latest square.
};

}  // namespace bdg::plan
