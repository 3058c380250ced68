#include "volume/survey.h"

#include "base/error.h"
#include "polygon/scanline.h"

namespace bdg {

Survey::Survey(const Outline& outline, double spacing) {
  const Box footprint = outline.rings().bounds.toTicks(0, 1);
  const auto window = [&] { return Window::over(footprint, {patchSize_, patchSize_, 1}); };
  while ((nominalMetres(2 * patchSize_) <= 1.1 * spacing && patchSize_ < kDegree) ||
         window().cells.volume() > kMostPatches) {
    patchSize_ *= 2;
  }

  // One more point on each side shows how the surface bends at a corner.
  grid_ = {window().cells.low - Int3(1, 1, 0), window().cells.high + Int3(2, 2, 0)};
  isUnder_.resize(static_cast<size_t>(grid_.volume()));
  isSampled_.resize(isUnder_.size());
  for (const Run& run : scanColumns(outline, window(), Containment::Overlap)) {
    for (Int x = run.x0; x < run.x1; ++x) isUnder_[indexOf(x, run.y)] = true;
    for (Int y = run.y - 1; y <= run.y + 2; ++y) {
      for (Int x = run.x0 - 1; x <= run.x1 + 1; ++x) isSampled_[indexOf(x, y)] = true;
    }
  }
}

std::vector<double> Survey::points() const {
  std::vector<double> lonLat;
  for (Int y = grid_.low.y; y < grid_.high.y; ++y) {
    for (Int x = grid_.low.x; x < grid_.high.x; ++x) {
      if (!isSampled_[indexOf(x, y)]) continue;
      lonLat.push_back(toDegrees(floorMod(x * patchSize_ + kHalfTurn, kFullTurn) - kHalfTurn));
      lonLat.push_back(std::clamp(toDegrees(y * patchSize_), -90.0, 90.0));
    }
  }
  return lonLat;
}

std::vector<double> Survey::peaksOf(std::span<const double> surface, double sign) const {
  std::vector<double> peaks(isUnder_.size());
  if (surface.empty()) return peaks;
  std::vector<double> samples(isUnder_.size());
  auto next = surface.begin();
  for (size_t i = 0; i < samples.size(); ++i) samples[i] = isSampled_[i] ? sign * *next++ : 0;

  const auto row = static_cast<size_t>(grid_.size().x);
  for (size_t i = 0; i < peaks.size(); ++i) {
    if (!isUnder_[i]) continue;
    double highest = -kUnlimited;
    glm::dvec2 bend(0);
    for (const size_t corner : {i, i + 1, i + row, i + row + 1}) {
      highest = std::max(highest, samples[corner]);
      const glm::dvec2 neighbours(samples[corner - 1] + samples[corner + 1],
                                  samples[corner - row] + samples[corner + row]);
      bend = glm::max(bend, 2 * samples[corner] - neighbours);
    }
    peaks[i] = highest + (bend.x + bend.y) / 4;
  }
  return peaks;
}

Limits Survey::limits(const SurveyedLimit& lower, const SurveyedLimit& upper) const {
  const std::vector<double> troughs = peaksOf(lower.surface, -1);
  const std::vector<double> peaks = peaksOf(upper.surface, 1);
  std::vector<HeightRange> ranges(isUnder_.size());
  for (size_t i = 0; i < ranges.size(); ++i) {
    if (!isUnder_[i]) continue;
    ranges[i] = {lower.height - troughs[i], upper.height + peaks[i]};
    checkHeight(ranges[i].bottom, "The lower limit");
    if (upper.height != kUnlimited) checkHeight(ranges[i].top, "The upper limit");
  }
  return {patchSize_, grid_, std::move(ranges)};
}

}  // namespace bdg
