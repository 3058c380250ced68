#pragma once

#include "plan/leg_walk.h"

namespace bdg::plan {

/// Finds the way from one stop to the next, among the obstacles that its stage lists.
class StageSearch {
 public:
  static constexpr size_t kMostBytes = 128 << 20;

  explicit StageSearch(const Stage& stage, size_t mostBytes = kMostBytes)
      : stage_(stage), mostBytes_(mostBytes), space_(stage), walk_(space_) {}

  /// Finds the free height that is nearest to each stop. Where there is none, it takes the nearest in the band.
  Steps findEnds();
  [[nodiscard]] bool isFree(size_t end) const { return isFree_[end]; }
  [[nodiscard]] double heightAt(size_t end) const { return ends_[end].height; }

  /// After that, if both ends are free. It leaves no positions if it finds no way.
  Steps findWay(const std::function<void(double share)>& report, std::vector<Position>& positions);
  /// The end that is walled in, if that is why.
  [[nodiscard]] std::optional<size_t> walledEnd() const { return walledEnd_; }
  /// Whether it has instead run out of memory, or out of its area.
  [[nodiscard]] bool isCutShort() const { return isCutShort_; }

 private:
  Steps search(const std::function<void(double share)>& report);

  const Stage& stage_;
  size_t mostBytes_;
  FreeSpace space_;
  LegWalk walk_;
  std::array<Vertex, 2> ends_;
  std::array<bool, 2> isFree_{};
  std::optional<size_t> walledEnd_;
  bool isCutShort_ = false;
  std::vector<Vertex> track_;
};

}  // namespace bdg::plan
