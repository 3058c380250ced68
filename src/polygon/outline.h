#pragma once

#include <optional>
#include <vector>

#include "base/bytes.h"
#include "code/box_tree.h"
#include "polygon/rings.h"

namespace bdg {

struct Edge {
  Point from{}, to{};
  uint32_t ring = 0;  ///< Counted among the rings of one `WindowEdges`.
};

/// Each edge by the index of its first point.
using EdgePair = std::pair<uint32_t, uint32_t>;

/// Whether a point is inside, as it moves east across edges from where no ring winds round it.
class Fill {
 public:
  /// Rings come part by part. Returns the ring's number.
  uint32_t addRing(const Ring& ring);

  /// `direction` is 1 for an edge that runs north and -1 for one that runs south. The opposite undoes a crossing.
  void cross(uint32_t ring, int direction);

  [[nodiscard]] bool inside() const { return partsInside_ > 0; }

 private:
  struct Winding {
    uint32_t part = 0;
    bool isHole = false;
    int turns = 0;
  };
  struct Part {
    uint32_t id = 0;
    int outers = 0, holes = 0;  ///< How many of its rings wind round the point.

    [[nodiscard]] bool inside() const { return outers > 0 && holes == 0; }
  };

  std::vector<Winding> rings_;
  std::vector<Part> parts_;
  int partsInside_ = 0;
};

/// A few edges that, within one window, enclose just what the whole outline does.
struct WindowEdges {
  std::vector<Edge> edges;      ///< Those that may touch the window.
  std::vector<Edge> shortcuts;  ///< Each runs north or south, west of the window, in place of a chain of edges there.
  Fill fill;

  /// Of the points on the outline, those on a west or south side are inside.
  bool contains(const Point& point);
};

/// Rings, indexed so that work in a window costs only the logarithm of the edges that are not near it.
///
/// Each ring is a binary tree of chains of consecutive edges. How a chain wholly to the west of a point winds round
/// that point depends only on the chain's two ends, and chains elsewhere do not count at all.
class Outline {
 public:
  explicit Outline(Rings rings);

  [[nodiscard]] const Rings& rings() const { return rings_; }
  [[nodiscard]] const Rect& bounds() const { return rings_.bounds; }

  /// With the boundary inside. The point is taken as it is, at its own turn of the Earth.
  [[nodiscard]] bool covers(const Point& point) const;

  /// The same for the same outline, and all but surely different for another.
  [[nodiscard]] uint64_t fingerprint() const;

  void write(ByteWriter& out) const;
  static Outline read(ByteReader& in);

  /// With a `grain`, a chain that lies inside one cell of that size is replaced by its chord. The same cells are then
  /// crossed, and all others are inside or outside as before.
  [[nodiscard]] WindowEdges edgesNear(const Rect& window, std::optional<Point> grain = std::nullopt) const;

  [[nodiscard]] bool contains(const Point& point) const { return edgesNear({point, point}).contains(point); }

  /// The least box around the edges' pieces that pass through the inside of `box`. It may be flat.
  [[nodiscard]] std::optional<Box> edgesIn(const Box& box) const;

  /// The edges of a ring that cross, and do not merely touch. For a ring so tangled that the search would take
  /// quadratic time, it gives none.
  [[nodiscard]] std::vector<EdgePair> crossingsOf(uint32_t ring) const;

 private:
  class CrossingSearch;

  /// A chain's first half follows it in `chains_`.
  struct Chain {
    Rect bounds;
    uint32_t secondHalf = 0;
  };
  /// Goes down a ring's tree into the chains that `enter(bounds, from, to)` accepts, and calls `edge(from, to)`.
  void walk(uint32_t chain, uint32_t first, uint32_t last, auto&& enter, auto&& edge) const;

  Rect addChain(uint32_t first, uint32_t last);

  Rings rings_;
  std::vector<Chain> chains_;
  std::vector<uint32_t> ringChains_;
  BoxTree ringTree_;
};

}  // namespace bdg
