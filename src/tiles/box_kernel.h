#pragma once

#include "tiles/instances.h"

namespace bdg {

/// Writes the matrices and colours of boxes, one after another.
///
/// A cell is not quite a parallelepiped, so it gets the nearest one: its axes are the means of its edges, and its
/// centre the mean of its corners. Those means split into a factor for the column, one for the row and one for the
/// layer. Those are found once for each line of the lattice, and a cell costs seven SIMD operations and four
/// stores.
class BoxKernel {
 public:
  /// `out` has room for all that will be written.
  BoxKernel(const Instances& out, const Window& window, const Color& color);

  /// Whole cells of the window: column after column, each from the bottom up.
  void write(const Span& span);

  /// Any box, as one instance. Its top is raised by its sag.
  void write(const Box& box);

  /// The cells of one column, cut to a box. A top that is cut may be raised by its sag.
  void writeTrimmed(const Box& box, bool liftsTop);

 private:
  /// Of something at the two sides of a cell.
  struct Sides {
    glm::dvec2 mean, difference;

    static Sides of(glm::dvec2 first, glm::dvec2 second) { return {(first + second) / 2.0, second - first}; }
  };
  struct Column {
    Float4 turn, width;   ///< The mean and the difference of its two meridians.
    glm::dvec2 meridian;  ///< The mean again. Only a centre is large enough to need doubles.
  };
  struct Row {
    Sides place, normal;  ///< In the meridian's plane, at the height of the origin.
  };
  struct Layer {
    Float4 middle, thickness;  ///< The same in each lane. `middle` is above the origin.
  };

  [[nodiscard]] static Column columnBetween(glm::dvec2 west, glm::dvec2 east);
  [[nodiscard]] Row rowBetween(const Parallel& south, const Parallel& north) const;
  [[nodiscard]] Layer layerBetween(double bottom, double top) const;
  void writeColumn(const Box& footprint, std::span<const Layer> layers);
  void writeColumns(std::span<const Column> columns, const Row& row, std::span<const Layer> layers);

  Window window_;
  Vec3 origin_;
  double originHeight_;
  Matrix* matrix_;
  std::vector<Column> columns_;
  std::vector<Row> rows_;
  std::vector<Layer> layers_, trimmedLayers_;
};

/// Every cell of `spans`, whole.
Instances wholeCells(const Spans& spans, const Int3& step, const Color& color);

/// In cells. There is at least one span.
Box boundsOf(const Spans& spans);

}  // namespace bdg
