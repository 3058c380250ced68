#pragma once

#include "tiles/tile.h"

namespace bdg {

/// Shares out the next level's cells, under a tile of boxes, among child tiles.
///
/// They are counted in units, each of which is a block of whole cells of the parent. From level 7 on, a unit is the
/// aligned block of 16 × 16 × 32 cells, and is a tile. At coarser levels units are small, and are grouped by their
/// counts into tiles of 8,000 to 12,000 cells, so that a flat zone gets wide tiles.
class BoxChildren {
 public:
  BoxChildren(const Volume& volume, const TileSpec& parent);

  /// With `replaced` left at 0.
  std::vector<Child> take() { return std::move(children_); }

  /// The child that replaces the parent's cell that has this lowest corner.
  [[nodiscard]] Slot slotAt(const Int3& corner) const;

 private:
  struct Unit {
    Int3 index{};
    Box cells;
    uint32_t count = 0;
    Slot slot = kNoSlot;
  };

  void countUnits(const Spans& spans, const Box& cells);
  void group(std::span<Unit*> units);
  void addChild(std::span<Unit* const> units);

  Int3 step_, unitStep_;
  Box bounds_;
  std::vector<Unit> units_;  ///< In order of y, x and z.
  std::vector<Child> children_;
};

}  // namespace bdg
