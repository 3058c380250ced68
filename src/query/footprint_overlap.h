#pragma once

#include "polygon/outline.h"

namespace bdg {

/// Whether two outlines share some area in a window. What is thinner than a micrometre counts as touching.
class FootprintOverlap {
 public:
  enum class Answer : uint8_t { No, Yes, TooManyEdges };

  /// The second is taken `shift` units further east.
  FootprintOverlap(const Outline& first, const Outline& second, Int shift) : sides_{{{&first, 0}, {&second, shift}}} {}

  /// It looks at a few edges only. A window with more wants halving.
  Answer in(const Rect& window);

 private:
  struct Line {
    glm::dvec2 from, to;  ///< From the window's corner. The inside is on its left.
  };
  struct Side {
    const Outline* outline;
    Int shift;
    std::vector<Line> lines;
  };

  /// Returns false if they are too many.
  static bool gather(Side& side, const Rect& window, size_t most);
  [[nodiscard]] bool shareRow(const Rect& window, double y);

  struct Crossing {
    double x, slack;
    size_t side;
    bool enters;
  };

  std::array<Side, 2> sides_;
  std::vector<double> rows_;
  std::vector<Crossing> crossings_;
};

}  // namespace bdg
