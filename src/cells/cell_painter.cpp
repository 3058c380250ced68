#include "cells/cell_painter.h"

#include <glm/common.hpp>

namespace bdg {
namespace {

/// `share` is from 0 to 1.
glm::vec4 colorAt(std::span<const glm::vec4> ramp, double share) {
  const double place = share * static_cast<double>(ramp.size() - 1);
  const auto before = static_cast<size_t>(place);
  return glm::mix(ramp[before], ramp[std::min(before + 1, ramp.size() - 1)],
                  static_cast<float>(place - std::floor(place)));
}

/// The numbers are halved, so that no difference overflows.
double shareOf(double value, double from, double to) {
  return from == to && value == from ? 0.5 : std::clamp((value / 2 - from / 2) / (to / 2 - from / 2), 0.0, 1.0);
}

/// `std::asinh` would add the tables of `std::log` to what a page downloads.
double inverseSinh(double x) {
  const double size = std::abs(x);
  return std::copysign(std::log1p(size + size * (size / (1 + std::hypot(1, size)))), x);
}

Steps widen(Interval& range, std::span<const double> values) {
  for (const double value : values) {
    range = range | Interval{value, value};
    co_yield 1;
  }
}

}  // namespace

void CellPainter::add(Tally& to, const Tally& more) const {
  const std::vector<double>& values = coloring.values;
  if (to.peak == kNoIndex || (!values.empty() && values[more.peak] > values[to.peak])) to.peak = more.peak;
  constexpr double kLargest = std::numeric_limits<double>::max();
  to.sum = std::clamp(to.sum + more.sum, -kLargest, kLargest);
  to.count += more.count;
}

CellPainter::Tally CellPainter::tallyOf(uint32_t cell) const {
  const double share = cell < tree_->pieces_.size() ? 1.0 / tree_->pieces_[cell] : 1;
  return {coloring.values.empty() ? 0 : coloring.values[cell] * share, share, cell};
}

CellPainter::Tally CellPainter::withOwner(uint32_t branch) const {
  const uint32_t owner = tree_->branches_[branch].owner;
  const Tally& beneath = tallies_[tree_->branches_.size() - 1 - branch];
  Tally all = beneath.showsOwner && owner != kNoIndex ? tallyOf(owner) : Tally();
  add(all, beneath);
  return all;
}

Steps CellPainter::tallyBranches() {
  const std::vector<CellTree::Branch>& branches = tree_->branches_;
  tallies_.reserve(branches.size());
  for (size_t i = branches.size(); i-- > 0;) {
    Tally tally{.showsOwner = branches[i].hasGaps};
    for (const CellTree::Node& child : tree_->childrenOf(branches[i])) {
      if (child.owner != branches[i].owner) {
        add(tally, child.branch == kNoIndex ? tallyOf(child.owner) : withOwner(child.branch));
      } else {
        const Tally& beneath = tallies_[branches.size() - 1 - child.branch];
        add(tally, beneath);
        tally.showsOwner |= beneath.showsOwner;
      }
      co_yield 8;
    }
    tallies_.push_back(tally);
  }
}

Steps CellPainter::run() {
  const auto& [colors, isRamp, values, aggregate, domain] = coloring;
  co_yield tallyBranches();
  report(0.5);
  palette.reserve(tree_->size() + tallies_.size());
  aggregates.reserve(values.empty() ? 0 : tallies_.size());
  for (size_t i = 0; !isRamp && i < colors.size(); ++i) {
    palette.push_back(colors[i]);
    co_yield 1;
  }
  for (uint32_t branch = 0; branch < tallies_.size(); ++branch) {
    const Tally all = withOwner(branch);
    if (!isRamp) palette.push_back(colors[all.peak]);
    if (!values.empty()) {
      aggregates.push_back(aggregate == Aggregate::Max   ? values[all.peak]
                           : aggregate == Aggregate::Sum ? all.sum
                                                         : all.sum / all.count);
    }
    co_yield 8;
  }
  if (isRamp) co_yield paintRamp();
}

Steps CellPainter::paintRamp() {
  const auto& [colors, isRamp, values, aggregate, domain] = coloring;
  Interval own;
  co_yield widen(own, values);
  Interval all = own;
  if (aggregate == Aggregate::Sum) co_yield widen(all, aggregates);

  // The cells' own values are on the nearly straight start of the logarithm, and the sums on the rest.
  const double typical = std::max(std::abs(own.low), std::abs(own.high)) / 8;
  const bool isLogarithmic = !domain && all != own;
  const auto scaled = [&](double value) { return isLogarithmic ? inverseSinh(value / typical) : value; };
  const glm::dvec2 ends = domain.value_or(glm::dvec2(scaled(all.low), scaled(all.high)));
  const std::array<std::span<const double>, 2> lists{values, aggregates};
  for (const std::span<const double> list : lists) {
    for (const double value : list) {
      palette.push_back(colorAt(colors, shareOf(scaled(value), ends.x, ends.y)));
      co_yield 5;
    }
  }
}

}  // namespace bdg
