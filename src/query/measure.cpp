#include "query/measure.h"

#include <bit>

#include "base/hash.h"
#include "cells/cell_volume.h"
#include "flight/corridor.h"
#include "query/window_walk.h"
#include "volume/combined.h"
#include "volume/ground_needs.h"
#include "volume/prism.h"
#include "volume/span_set.h"

namespace bdg {
namespace {

constexpr double kRelativeError = 1e-3 / 6;
/// As many as take the time of the two covers of a window, for each unit of its cost.
constexpr double kSamplesForCost = 1.0 / 120;
constexpr double kRadiansPerTick = kRadiansPerDegree / kDegree;

/// Cubic metres over a square tick at a latitude in ticks, between two heights.
double overTick(double y, double bottom, double top) {
  const glm::dvec2 normal = unitCircle(y / kDegree);
  const double flatness = 1 - kEccentricitySquared * normal.y * normal.y;
  const double primeVertical = kEquatorialRadius / std::sqrt(flatness);
  const double meridional = primeVertical * (1 - kEccentricitySquared) / flatness;
  const double middle = (bottom + top) / 2;
  const double depth = top - bottom;
  return ((primeVertical + middle) * (meridional + middle) + depth * depth / 12) * depth * normal.x * kRadiansPerTick *
         kRadiansPerTick;
}

double cubicMetresOf(const Box& box) {
  const glm::dvec3 size(box.size());
  return size.x * size.y *
         overTick(static_cast<double>(box.low.y) + size.y / 2, toHeight(box.low.z), toHeight(box.high.z));
}

/// None if they are too many for one step.
std::vector<Edge> fewEdgesOf(const Outline& outline) {
  constexpr size_t kMostEdges = 10'000;
  std::vector<Edge> edges;
  outline.searchEdges([&](const Rect& /*bounds*/) { return edges.size() <= kMostEdges; },
                      [&](const Point& from, const Point& to) { edges.push_back({from, to}); });
  return edges.size() <= kMostEdges ? edges : std::vector<Edge>();
}

/// By Green's theorem, with Simpson's rule on each degree of an edge.
Steps integrate(std::span<const Edge> edges, HeightRange range, double& sum) {
  const Point origin(edges.front().from.x, 0);
  for (const auto& [from, to] : edges) {
    const glm::dvec2 start = glm::dvec2(from - origin) / double{kUnitsPerTick};
    const glm::dvec2 way = glm::dvec2(to - from) / double{kUnitsPerTick};
    const int pieces = 1 + static_cast<int>(std::abs(way.y) / kDegree);
    for (int i = 0; i <= 2 * pieces; ++i) {
      const glm::dvec2 at = start + way * (0.5 * i / pieces);
      const double weight = i % 2 == 1 ? 4 : i == 0 || i == 2 * pieces ? 1 : 2;
      sum += weight * at.x * overTick(at.y, range.bottom, range.top) * way.y / (6 * pieces);
    }
    co_yield 30 * pieces;
  }
}

bool isEvenlyThick(const Limits& limits) {
  return limits.isLevel() ||
         (limits.lower().reference == limits.upper().reference && limits.upper().height != kUnlimited);
}

/// A volume grows by only 0.03% for each kilometre that it is raised, so the ground at a few corners will do.
Steps findMeanRange(const Prism& prism, std::span<const Edge> edges, HeightRange& range) {
  const Limits& limits = prism.limits();
  range = {prism.corners().first.height, prism.corners().second.height};
  if (limits.isLevel()) co_return;
  constexpr size_t kCorners = 8;
  double bottom = 0;
  for (size_t i = 0; i < kCorners; ++i) {
    const Point corner = edges[i * edges.size() / kCorners].from;
    const Box spot = Rect{corner, corner}.grown(1).toTicks(0, 1) & prism.extrusion().footprint();
    while (!requestGround(prism, spot)) co_yield Steps::kCostOfStep;
    bottom += limits.over(spot).somewhere.bottom / kCorners;
  }
  range = {bottom, bottom + limits.upper().height - limits.lower().height};
}

Steps sumCells(const CellTree& tree, double& sum) {
  std::vector<TreeCell> waiting;
  const auto take = [&](const TreeCell& cell) {
    if (cell.isSolid) {
      sum += cubicMetresOf(cell.bounds);
    } else {
      waiting.push_back(cell);
    }
    return false;
  };
  for (tree.walk(tree.bounds(), take); !waiting.empty();) {
    const TreeCell parent = waiting.back();
    waiting.pop_back();
    double cost = 0;
    tree.forEachChild(parent, parent.box, [&](const TreeCell& child) {
      take(child);
      cost += 20;
    });
    co_yield cost;
  }
}

double shareFrom(uint64_t seed) { return std::ldexp(scrambled(seed) >> 11, -53); }

}  // namespace

Steps Measure::run() {
  const auto* prism = dynamic_cast<const Prism*>(volume_.get());
  if (const auto edges = prism && isEvenlyThick(prism->limits()) ? fewEdgesOf(*prism->outline()) : std::vector<Edge>();
      !edges.empty()) {
    HeightRange range;
    co_yield findMeanRange(*prism, edges, range);
    co_yield integrate(edges, range, result_);
    co_return;
  }
  if (const auto* cells = dynamic_cast<const CellVolume*>(volume_.get()); cells != nullptr && !cells->extrusion()) {
    co_yield sumCells(cells->tree(), result_);
    co_return;
  }
  const Box bounds = volume_->bounds();
  if (bounds.empty()) co_return;

  // Powers of two come to fit the cells of a list. Layers are thinner than columns are wide, and cost little.
  const auto partOf = [](Int size) { return static_cast<Int>(std::bit_ceil(static_cast<uint64_t>(size / 64 + 1))); };
  const Int across = std::min<Int>(partOf(std::max(bounds.size().x, bounds.size().y)), 1 << 20);
  Int3 step(across, across, std::max<Int>(std::min(partOf(bounds.size().z), across) / 4, 1));
  if (const auto* corridor = dynamic_cast<const Corridor*>(volume_.get())) {
    // One that climbs pays for each layer, and is as thin as its margins, not as its bounds.
    const Margins& margins = corridor->route().route().margins;
    const double flatness = std::min(margins.vertical / margins.horizontal, 1.0) / 4;
    step.z = std::max(step.z, static_cast<Int>(flatness * static_cast<double>(across)));
  }
  double samples = 2000;
  for (double crossed = cubicMetresOf(bounds.roundedOut(step));;) {
    Estimate found;
    co_yield estimate(step, crossed / samples, found);
    const double share = found.hits / std::max(found.samples, 1.0);
    result_ = found.filled + found.crossed * share;
    const double error =
        found.crossed * std::sqrt((share * (1 - share) + 2 / (found.samples + 1)) / (found.samples + 1));
    // What shrinks as a surface does, and is never hit, is the face that two members share.
    const bool isHollow = result_ == 0 && found.samples > 100'000 && found.crossed > crossed / 8;
    if (error <= kRelativeError * result_ || isHollow) co_return;
    report(kRelativeError * result_ / error);

    // To halve the lattice takes a quarter of the samples, and makes its covers up to four times the work.
    double enough =
        result_ > 0 ? 1.2 * (found.samples + 1) * std::pow(error / (kRelativeError * result_), 2) : kUnlimited;
    double affordable = kSamplesForCost * found.cost + samples;
    crossed = found.crossed;
    for (int halvings = 0; halvings < 2 && step != Int3(1) && enough > 4 * affordable; ++halvings) {
      step = glm::max(step / Int{2}, Int{1});
      crossed /= 2;
      enough /= 4;
      affordable *= 4;
    }
    // While the lattice is still too coarse, it needs only enough samples to tell so.
    const bool isLast = enough <= 4 * affordable || step == Int3(1);
    samples = isLast ? std::clamp(1.2 * enough, samples, 4 * affordable) : std::max(2 * samples, found.spans);
  }
}

Steps Measure::estimate(Int3 step, double perSample, Estimate& found) {
  const Box bounds = volume_->bounds();
  const bool followsGround = volume_->surfaces() != nullptr;
  uint64_t seed = scrambled(step.x) + std::bit_cast<uint64_t>(perSample);
  double next = perSample * shareFrom(++seed);  // One sample falls at random in each such stretch of the crossed cells.
  for (WindowWalk walk({volume_.get()}, Window::over(bounds, step), WindowWalk::Ground::Exact); !walk.isDone();
       co_yield 3 * walk.cost()) {
    const std::optional<Window> window = walk.next();
    found.cost += walk.cost();
    if (!window) continue;
    const Spans filled = volume_->cover(*window, Containment::Inside);
    const Spans crossed = differenceOf(volume_->cover(*window, Containment::Overlap), filled, window->cells);
    for (const Span& span : filled) found.filled += cubicMetresOf(span.cells() * step);
    found.spans += static_cast<double>(crossed.size());
    for (const Span& span : crossed) {
      const Box box = span.cells() * step & bounds;
      found.crossed += box.empty() ? 0 : cubicMetresOf(box);
      while (next < found.crossed) {
        next = perSample * (++found.samples + shareFrom(++seed));
        const glm::dvec3 shares{shareFrom(seed + 1), shareFrom(seed + 2), shareFrom(seed + 3)};
        seed += 3;
        const glm::dvec2 place =
            glm::mix(glm::dvec2(box.low), glm::dvec2(box.high), glm::dvec2(shares)) / double{kDegree};
        const Position at{std::remainder(place.x, 360), place.y,
                          std::lerp(toHeight(box.low.z), toHeight(box.high.z), shares.z)};
        // The doubt about the ground is as wide above it as below.
        found.hits += static_cast<double>(holdsAs(
            followsGround && static_cast<Int>(found.samples) % 2 == 0 ? Role::KeepIn : Role::KeepOut, *volume_, at));
        co_yield 300;
      }
    }
  }
}

}  // namespace bdg
