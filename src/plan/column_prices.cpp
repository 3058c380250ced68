// What a zone of cells with values adds to the cost of flying through a column.

#include "base/error.h"
#include "cells/cell_volume.h"
#include "plan/column.h"

namespace bdg::plan {

void Column::setPrices() {
  const CellVolume& cells = *request_.costCells;
  // A cell that is only partly in the square counts if it holds the centre.
  const auto priceOver = [&](const Box& square) {
    const Int3 centre = square.low + square.size() / Int{2};
    cells.tree().walk(square, [&](const TreeCell& cell) {
      heights_.cost += 10;
      hasManyPrices_ |= !flattened(cell.box).contains(flattened(square));
      if (!flattened(cell.box).contains(flattened({centre, centre + Int{1}}))) return false;
      if (cell.owner == kNoIndex) return true;
      const double value = request_.valueOf(cell.owner);
      if (!(value >= 0))
        fail("invalid-option", Unsaid{"problem", "bad-value"}, "Cell ", Named{"index", cell.owner}, " of ",
             Named{"name", "costs"}, " has the value ", Named{"value", value}, ", below 0.");
      const Spread heights = cells.extrusion() ? heights_.between(cells.extrusion()->limits())
                                               : heights_.of({toHeight(cell.box.low.z), toHeight(cell.box.high.z)});
      free_.replace(heights.somewhere.grown(value > 0 ? verticalSlack_ : 0), 1 + value);
      return true;
    });
  };
  forEachTurn(boxOver(square_->key.box()) & Box{square_->key.box().low - Int3(0, 0, kHeightLimit),
                                                square_->key.box().high + Int3(0, 0, kHeightLimit)},
              cells.extent(), priceOver);
}

}  // namespace bdg::plan
