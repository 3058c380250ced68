#pragma once

#include "cells/cell_tree.h"
#include "polygon/rings.h"
#include "volume/extrusion.h"
#include "volume/painted.h"

namespace bdg {

/// The space that a list of cells fills. Each keeps a colour of its own.
class CellVolume final : public PaintedVolume {
 public:
  /// 2D cells need an extrusion, and 3D cells take none.
  explicit CellVolume(std::shared_ptr<const CellTree> tree, std::optional<Extrusion> extrusion = std::nullopt);

  [[nodiscard]] const CellTree& tree() const { return *tree_; }
  [[nodiscard]] const std::shared_ptr<const CellTree>& sharedTree() const { return tree_; }
  [[nodiscard]] const std::optional<Extrusion>& extrusion() const { return extrusion_; }

  [[nodiscard]] Box bounds() const override { return extrusion_ ? extrusion_->bounds() : tree_->bounds(); }
  [[nodiscard]] Box extent() const override { return extrusion_ ? extrusion_->extent() : tree_->bounds(); }
  [[nodiscard]] std::pair<Position, Position> corners() const override;
  [[nodiscard]] Spans cover(const Window& window, Containment containment) const override;
  [[nodiscard]] Spans drawnCells(const Window& window) const override;
  [[nodiscard]] uint32_t paletteIndexOf(const Cell& cell) const override;
  [[nodiscard]] std::optional<Part> partIn(const Box& box) const override;
  [[nodiscard]] bool contains(double lon, double lat, std::optional<double> height) const override;
  [[nodiscard]] const Surfaces* surfaces() const override {
    return extrusion_ ? extrusion_->limits().surfaces().get() : nullptr;
  }
  void forEachExtrusion(const Box& area, const std::function<void(const Extrusion&)>& visit) const override;
  [[nodiscard]] VolumeRef on(const SurfacesRef& frozen) const override;

  void write(ByteWriter& out) const;
  static VolumeRef read(ByteReader& in);

 private:
  std::shared_ptr<const CellTree> tree_;
  std::optional<Extrusion> extrusion_;
};

/// A few rectangles that hold a tree's cells, for sampling the ground under them.
std::shared_ptr<const Outline> outlineAround(const CellTree& tree);

}  // namespace bdg
