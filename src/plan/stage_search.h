#pragma once

#include "plan/leg_walk.h"

namespace bdg::plan {

/// Finds the way from one stop to the next, among the obstacles that its stage lists.
class StageSearch {
 public:
  explicit StageSearch(const Stage& stage) : stage_(stage), space_(stage), walk_(space_) {}

  /// Finds the free height that is nearest to each stop. Where there is none, it takes the nearest in the band.
  Steps findEnds();
  [[nodiscard]] bool isFree(size_t end) const { return isFree_[end]; }
  [[nodiscard]] double heightAt(size_t end) const { return ends_[end].height; }

  /// After that, if both ends are free. It leaves no positions if one is walled in. Throws at a limit.
  Steps findWay(const std::function<void(double share)>& report, std::vector<Position>& positions);
  /// Which end is, if so.
  [[nodiscard]] std::optional<size_t> walledEnd() const { return walledEnd_; }

 private:
  Steps search(const std::function<void(double share)>& report);

  const Stage& stage_;
  FreeSpace space_;
  LegWalk walk_;
  std::array<Vertex, 2> ends_;
  std::array<bool, 2> isFree_{};
  std::optional<size_t> walledEnd_;
  std::vector<Vertex> track_;
};

}  // namespace bdg::plan
