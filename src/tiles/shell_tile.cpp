#include "tiles/shell_tile.h"

#include <bit>

#include "tiles/box_kernel.h"
#include "tiles/columns.h"
#include "tiles/filled_part.h"

namespace bdg {
namespace {

/// A single cell of these levels is too large to be flat.
constexpr int kLastCurvedLevel = 3;

/// A tile is at most twice this many columns across, and so is each child of a slot.
constexpr Int slotSize(int finest) { return finest <= kLastCurvedLevel ? 8 : 32; }

/// The lattice of the view's level, doubled `doublings` times. Heights stay finer: a step in a roof shows more than
/// one in a wall.
TileResolution shellResolution(int finest, int doublings) {
  const Int3 step =
      stepOf(finest) * Int3(Int{1} << doublings, Int{1} << doublings, Int{1} << std::max(doublings - 2, 0));
  int level = finest;
  while (level > 1 && stepOf(level).x < step.x) --level;
  return {level, step};
}

class ShellBuilder {
 public:
  /// `touched` are the volume's cells in the tile. There is at least one.
  ShellBuilder(const Volume& volume, const TileSpec& spec, const Spans& touched)
      : spec_(spec),
        zoneBounds_(volume.bounds().roundedOut(stepOf(spec.finest))),
        scale_(faceScaleOf(spec.resolution, spec.finest)),
        touched_(touched),
        cells_(boundsOf(touched)),
        filled_(shrinks(volume) ? std::optional(FilledPart(volume, spec, scale_.longest)) : std::nullopt),
        step_(filled_ ? filled_->step : spec.resolution.step),
        lift_(filled_ || step_ == stepOf(spec.finest)
                  ? 0
                  : heightTick(liftFor(glm::min(scale_.longest, zoneBounds_.size())))),
        columns_(filled_ ? filled_->spans : touched, cells_) {}

  Tile build() {
    const Int doubled = step_.x / stepOf(spec_.finest).x;
    if (doubled == 1) {
      addFaces(cells_, kNoSlot);
    } else {
      tile_.childResolution = shellResolution(spec_.finest, std::countr_zero(static_cast<uint64_t>(doubled)) - 1);
      if (filled_) tile_.error = filled_->errorAgainst(touched_, tile_.childResolution);
      addSlots(cells_, 0);
    }
    merge();

    tile_.bounds = lifted(toTicks(cells_, spec_.resolution.step));
    tile_.instances = toInstances(faces_, scale_, spec_.color, tile_.children.empty() ? nullptr : &tile_.slots);
    for (const Slot slot : tile_.slots) ++tile_.children[slot].replaced;
    for (Child& child : tile_.children) child.count = 2 * child.replaced;
    return std::move(tile_);
  }

  std::vector<Face> buildClosed() {
    addFaces(cells_, kNoSlot);
    merge();
    faces_.insert(faces_.end(), tile_.borders.begin(), tile_.borders.end());
    return std::move(faces_);
  }

 private:
  void merge() {
    for (const int axis : {0, 1}) {
      mergeAlong(faces_, axis, scale_.longest[axis]);
      mergeAlong(tile_.borders, axis, std::numeric_limits<Int>::max());
    }
  }

  [[nodiscard]] Box toTicks(const Box& cells, const Int3& step) const {
    const Box ticks = cells * step;
    const Box& region = spec_.region;
    return {glm::clamp(ticks.low, region.low, region.high), glm::clamp(ticks.high, region.low, region.high)};
  }

  [[nodiscard]] Box lifted(Box ticks) const {
    if (ticks.high.z == zoneBounds_.high.z) ticks.high.z += lift_;
    return ticks;
  }

  /// Halves the columns along each axis on which they are too many for one slot.
  void addSlots(const Box& cells, int axis) {
    if (axis == 2) return addChild(cells);
    if (cells.size()[axis] <= slotSize(spec_.finest)) return addSlots(cells, axis + 1);
    Box first = cells;
    Box second = cells;
    first.high[axis] = second.low[axis] = cells.low[axis] + cells.size()[axis] / 2;
    addSlots(first, axis + 1);
    addSlots(second, axis + 1);
  }

  void addChild(const Box& cells) {
    std::optional<Box> reach;
    for (const Span& span : touched_) {
      if (const Box part = span.cells() & cells; !part.empty()) reach = reach.value_or(part) | part;
    }
    if (!reach) return;
    addFaces(cells, static_cast<Slot>(tile_.children.size()));
    const Box region = toTicks(*reach, spec_.resolution.step);
    tile_.children.push_back({region, toOrientedBox(region)});
  }

  void addFaces(const Box& cells, Slot slot) {
    for (Int y = cells.low.y; y < cells.high.y; ++y) {
      for (Int x = cells.low.x, end = 0; x < cells.high.x; x = end) {
        const Stack& stack = columns_.at(x, y);
        const Int farthest = std::min(cells.high.x, x + ceilDiv(scale_.longest.x, step_.x));
        for (end = x + 1; end < farthest && &columns_.at(end, y) == &stack;) ++end;
        for (const Layers& layers : stack) {
          const Box solid{{x, y, layers.low}, {end, y + 1, layers.high}};
          addLevelFaces(solid, slot);
          for (const bool forward : {false, true}) {
            addWalls(solid, 0, forward, cells, slot);
            addWalls(solid, 1, forward, cells, slot);
          }
        }
      }
    }
  }

  [[nodiscard]] Face sideOf(const Box& solid, int axis, bool forward, Slot slot) const {
    Face face{.box = lifted(toTicks(solid, step_)),
              .axis = static_cast<uint8_t>(axis),
              .facesForward = forward,
              .slot = slot};
    face.box.low[axis] = face.box.high[axis] = forward ? face.box.high[axis] : face.box.low[axis];
    return face;
  }

  void addLevelFaces(const Box& solid, Slot slot) {
    const Face floor = sideOf(solid, 2, false, slot);
    const Face roof = sideOf(solid, 2, true, slot);
    faces_.insert(faces_.end(), {floor, roof});
    if (spec_.slice && *spec_.slice >= floor.box.low.z && *spec_.slice < toTicks(solid, step_).high.z) {
      Face& slice = faces_.emplace_back(roof);
      slice.box.low.z = slice.box.high.z = *spec_.slice;
      slice.isSlice = true;
    }
  }

  /// `solid` is one row deep.
  void addWalls(const Box& solid, int axis, bool forward, const Box& slotCells, Slot slot) {
    if (forward ? solid.high[axis] == slotCells.high[axis] : solid.low[axis] == slotCells.low[axis]) {
      const Face face = sideOf(solid, axis, forward, slot);
      const bool hasNoNeighbour = face.box.low[axis] == (forward ? zoneBounds_.high : zoneBounds_.low)[axis];
      (hasNoNeighbour ? faces_ : tile_.borders).push_back(face);
      return;
    }
    const Int beyond = forward ? solid.high[axis] : solid.low[axis] - 1;
    for (Box part = solid; part.low.x < solid.high.x; part.low.x = part.high.x) {
      const Stack& neighbour = axis == 0 ? columns_.at(beyond, solid.low.y) : columns_.at(part.low.x, beyond);
      if (axis == 1) {
        part.high.x = part.low.x + 1;
        while (part.high.x < solid.high.x && &columns_.at(part.high.x, beyond) == &neighbour) ++part.high.x;
      }
      forEachGap({solid.low.z, solid.high.z}, neighbour, [&](const Layers& bare) {
        part.low.z = bare.low;
        part.high.z = bare.high;
        faces_.emplace_back(sideOf(part, axis, forward, slot)).isStep = part.size().z < solid.size().z;
      });
    }
  }

  const TileSpec& spec_;
  Box zoneBounds_;
  FaceScale scale_;
  const Spans& touched_;
  Box cells_;
  std::optional<FilledPart> filled_;
  Int3 step_;  ///< Of the cells that are drawn.
  Int lift_;   ///< The same for all of a zone's tiles of one resolution, so that their roofs meet.
  Columns columns_;
  std::vector<Face> faces_;
  Tile tile_;
};

Spans spansOf(const Volume& volume, const TileSpec& spec) {
  return volume.cover(Window::over(spec.region, spec.resolution.step), Containment::Overlap);
}

}  // namespace

std::vector<Face> closedShell(const Volume& volume, const TileSpec& spec) {
  const Spans spans = spansOf(volume, spec);
  return spans.empty() ? std::vector<Face>() : ShellBuilder(volume, spec, spans).buildClosed();
}

Tile generateShell(const Volume& volume, const TileSpec& spec, const CancelFlag& cancelled) {
  const Spans spans = spansOf(volume, spec);
  if (spans.empty() || cancelled) return {.instances = {.shape = Shape::Face}};
  return ShellBuilder(volume, spec, spans).build();
}

TileResolution shellRootResolution(const Box& bounds, int finest) {
  // As one column, or a few if the zone is so large that one would sag.
  constexpr Int kFlatEnough = kDegree / 4;
  const Int size = std::max(bounds.size().x, bounds.size().y);
  return shellResolutionFor(std::clamp(kFlatEnough, size / 6, size), finest);
}

TileResolution shellResolutionFor(Int step, int finest) {
  int doublings = 0;
  while ((stepOf(finest).y << doublings) < step) ++doublings;
  return shellResolution(finest, doublings);
}

FaceScale faceScaleOf(const TileResolution& resolution, int finest) {
  // A face of the finest tiles may be seen from close by, and sags at most 5 cm. A coarser one is seen from where its
  // cells are some pixels wide, and sags at most 1/128 of one.
  const bool isFinest = resolution.step == stepOf(finest);
  const double cell = nominalMetres(resolution.step.x);
  const double chord = std::sqrt(8 * kPolarRadius * (isFinest ? 0.05 : cell / 128));
  Int3 longest = resolution.step * std::max<Int>(static_cast<Int>(chord / cell), 1);
  if (isFinest && finest <= kLastCurvedLevel) longest = resolution.step / Int{8};
  longest.z = 8192 * resolution.step.x;
  return {longest, std::min(finest, resolution.level + 2), 2 * resolution.step.x};
}

}  // namespace bdg
