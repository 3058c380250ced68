// Compiled for speed.

// The cells that an extrusion has over the columns of a window.

#include <utility>

#include "volume/extrusion.h"
#include "volume/relief.h"

namespace bdg {
namespace {

class ColumnLayers {
 public:
  ColumnLayers(const Extrusion& extrusion, const Window& window, Containment containment, Role role)
      : extrusion_(extrusion),
        window_(window),
        footprint_(extrusion.footprint()),
        containment_(containment),
        role_(role) {
    extrusion.limits().forEachSurface([&](const HeightField& surface) {
      areWide_ |= window.step.x > surface.tileSize() && !isCoarse(surface);
      const bool staysInTile = surface.tileSize() % window.step.x == 0 && surface.tileSize() % window.step.y == 0;
      reliefs_[reliefs_[0] ? 1 : 0] =
          staysInTile ? Relief(surface)
                      : Relief(surface, *extrusion.outline(), window.cells * window.step, surface.leafBits());
    });
  }

  /// Those of each of some columns, if they are all sure to have the same.
  [[nodiscard]] std::optional<Layers> sharedBy(const Box& columns) const {
    const auto [somewhere, everywhere] = spreadOver(columns, true);
    const Layers most = layersIn(somewhere);
    return somewhere == everywhere || most == layersIn(everywhere) ? std::optional(most) : std::nullopt;
  }

  [[nodiscard]] Layers of(const Box& column) const {
    if (containment_ != Containment::Center) {
      if (const std::optional<Layers> sure = areWide_ ? sharedBy(column) : std::nullopt) return *sure;
      const Limits::Spread spread = spreadOver(column, false);
      return layersIn(containment_ == Containment::Inside ? spread.everywhere : spread.somewhere);
    }
    const glm::dvec2 centre = (glm::dvec2(column.low) + 0.5) * glm::dvec2(window_.step);
    const Limits::Spread spread = extrusion_.limits().spreadBy([&](const HeightField& surface) {
      const Box tick{{std::floor(centre.x), std::floor(centre.y), 0},
                     {std::floor(centre.x) + 1, std::floor(centre.y) + 1, 1}};
      return surface.bounded(isCoarse(surface) ? surface.over(toTiles(tick, surface)) : surface.at(centre));
    });
    return layersIn(role_ == Role::KeepIn ? spread.everywhere : spread.somewhere);
  }

 private:
  [[nodiscard]] bool isCoarse(const HeightField& surface) const {
    return surface.isCoarse(std::min(window_.step.x, window_.step.y));
  }
  static Box toTiles(const Box& area, const HeightField& surface) {
    return area.roundedOut({surface.tileSize(), surface.tileSize(), 1});
  }

  /// Under wide columns, a rough answer takes whole tiles, whose ranges are at hand.
  [[nodiscard]] Limits::Spread spreadOver(const Box& columns, bool isRough) const {
    const Box area = flattened(columns * window_.step) & footprint_;
    return extrusion_.limits().spreadBy([&](const HeightField& surface) {
      const Relief& relief = *reliefs_[&reliefs_[0]->surface() == &surface ? 0 : 1];
      const bool takesTiles = isCoarse(surface) || (isRough && window_.step.x > surface.tileSize());
      return surface.bounded(relief.over(takesTiles ? toTiles(area, surface) : area));
    });
  }

  [[nodiscard]] Layers layersIn(const HeightRange& range) const {
    const Layers all = layersOf(extrusion_.capped(range), window_.step.z, containment_);
    const Layers within{std::max(all.low, window_.cells.low.z), std::min(all.high, window_.cells.high.z)};
    return within.low < within.high ? within : Layers();
  }

  const Extrusion& extrusion_;
  const Window& window_;
  Box footprint_;
  Containment containment_;
  Role role_;
  bool areWide_ = false;
  std::array<std::optional<Relief>, 2> reliefs_;
};

void append(Spans& spans, const Span& run, Int from, Int to, const Layers& layers) {
  if (layers == Layers()) return;
  if (!spans.empty() && spans.back() == Span{run.y, spans.back().x0, from, layers.low, layers.high, run.paletteIndex}) {
    spans.back().x1 = to;
  } else {
    spans.push_back({run.y, from, to, layers.low, layers.high, run.paletteIndex});
  }
}

/// Each `unit` columns are known to be alike. Where the layers stay the same, it takes ever more units at once.
void addRun(Spans& spans, const Span& run, const ColumnLayers& finder, Int unit = 1) {
  constexpr Int kLeastStride = 4;
  Int stride = (run.x1 - run.x0) / unit;
  Int alike = 0;
  Layers last;
  for (Int x = run.x0; x < run.x1;) {
    const Int end = stride < kLeastStride ? x + unit : std::min(x + stride * unit, run.x1);
    const Box columns{{x, run.y, 0}, {end, run.y + 1, 1}};
    const std::optional<Layers> layers = end == x + unit ? finder.of(columns) : finder.sharedBy(columns);
    if (!layers) {
      stride = (end - x) / unit / 4;
      alike = 0;
      continue;
    }
    append(spans, run, std::exchange(x, end), end, *layers);
    alike = std::exchange(last, *layers) == *layers ? alike + 1 : 0;
    stride = stride >= kLeastStride ? 2 * stride : alike >= 2 * kLeastStride ? kLeastStride : 1;
  }
}

}  // namespace

Spans Extrusion::cover(const Spans& columns, const Window& window, Containment containment, Role role) const {
  Spans spans;
  if (columns.empty()) return spans;
  spans.reserve(columns.size());
  const ColumnLayers finder(*this, window, containment, role);
  if (const std::optional<Layers> shared = finder.sharedBy(window.cells)) {
    for (const Span& run : columns) append(spans, run, run.x0, run.x1, *shared);
    return spans;
  }

  // The rows in one row of patches are alike.
  const Int patch = limits_.patchSize();
  const Int rowsAlike =
      containment != Containment::Center && window.step.x == window.step.y && patch % window.step.y == 0
          ? patch / window.step.y
          : 1;
  Span model;
  Spans modelSpans;
  for (const Span& run : columns) {
    if (rowsAlike == 1) {
      addRun(spans, run, finder);
      continue;
    }
    if (floorDiv(run.y, rowsAlike) != floorDiv(model.y, rowsAlike) || run.x0 < model.x0 || run.x1 > model.x1) {
      model = {run.y, floorDiv(run.x0, rowsAlike) * rowsAlike, ceilDiv(run.x1, rowsAlike) * rowsAlike};
      modelSpans.clear();
      addRun(modelSpans, model, finder, rowsAlike);
    }
    for (const Span& span : modelSpans) {
      if (span.x0 < run.x1 && span.x1 > run.x0)
        append(spans, run, std::max(span.x0, run.x0), std::min(span.x1, run.x1), {span.z0, span.z1});
    }
  }
  return spans;
}

}  // namespace bdg
