#pragma once

#include <glm/vec4.hpp>
#include <memory>

#include "base/intervals.h"
#include "base/steps.h"
#include "cells/cell_tree.h"

namespace bdg {

/// What a stand-in shows of the values of the listed cells that can be seen in it.
// Shared with web/.
enum class Aggregate : uint8_t { Max, Mean, Sum };

/// How a list of cells is coloured.
struct Coloring {
  /// One for each cell. As a ramp, at least one: they are evenly spaced, and blended channel by channel.
  std::vector<glm::vec4> colors;
  bool isRamp = false;
  std::vector<double> values;  ///< One for each cell, or none. They are finite.
  Aggregate aggregate = Aggregate::Max;

  /// The values at the ramp's first and last colour. Those beyond are clamped, and if both are equal, that value takes
  /// the middle. The default is the least value and the greatest. Sums outgrow those, so theirs is logarithmic.
  std::optional<glm::dvec2> domain;
};

/// Makes the palette of a tree of cells. Without a ramp, a stand-in takes the colour of the cell of the highest value.
class CellPainter final : public SteppedTask {
 public:
  explicit CellPainter(std::shared_ptr<const CellTree> tree) : tree_(std::move(tree)) {}

  [[nodiscard]] size_t cellCount() const { return tree_->size(); }

  Coloring coloring;  ///< To be filled before the first step.

  /// Once it is done: by palette index, and with values, the value of each stand-in, which come after the cells.
  std::vector<glm::vec4> palette;
  std::vector<double> aggregates;

 private:
  /// Some listed cells.
  struct Tally {
    double sum = 0, count = 0;
    uint32_t peak = kNoIndex;
    bool showsOwner = false;  ///< Of a branch, whose tally leaves out its owner.
  };

  Steps run() override;
  Steps tallyBranches();
  Steps paintRamp();

  void add(Tally& to, const Tally& more) const;
  [[nodiscard]] Tally tallyOf(uint32_t cell) const;
  [[nodiscard]] Tally withOwner(uint32_t branch) const;

  std::shared_ptr<const CellTree> tree_;
  std::vector<Tally> tallies_;  ///< Of the branches, the last first.
};

}  // namespace bdg
