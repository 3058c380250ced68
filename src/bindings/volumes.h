#pragma once

#include "bindings/surfaces.h"
#include "bindings/values.h"
#include "cells/cell_tree.h"
#include "polygon/outline.h"
#include "volume/volume.h"

namespace bdg {

/// A volume that JavaScript holds until it gives it to an airspace.
struct VolumeBinding {
  VolumeRef volume;
};

inline std::unique_ptr<VolumeBinding> toBinding(VolumeRef volume) {
  return std::make_unique<VolumeBinding>(VolumeBinding{std::move(volume)});
}

/// 2D cells on their way to getting their limits.
class FootprintBinding {
 public:
  /// The outline only shows what ground lies under the cells.
  FootprintBinding(Outline outline, std::shared_ptr<const CellTree> cells)
      : outline_(std::make_shared<Outline>(std::move(outline))), cells_(std::move(cells)) {}

  /// The references are those of `Reference`.
  [[nodiscard]] std::unique_ptr<VolumeBinding> prism(const SurfacesBinding& surfaces, double lower, int lowerReference,
                                                     double upper, int upperReference, double ceiling) const;

 private:
  std::shared_ptr<const Outline> outline_;
  std::shared_ptr<const CellTree> cells_;
};

}  // namespace bdg
