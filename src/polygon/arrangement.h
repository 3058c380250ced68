#pragma once

#include "base/heap.h"
#include "polygon/rings.h"

namespace bdg {

/// The nodes, arcs and faces into which rings cut the plane. All that it says of their order is exact. Only the places
/// of crossings are rounded, to the unit.
struct Arrangement {
  /// A stretch of a ring that rises all the way, and meets nothing between its two nodes.
  struct Arc {
    uint32_t from = 0, to = 0;    ///< Nodes.
    uint32_t first = 0, end = 0;  ///< The ring's points between them, from `first` up to `end` by `direction`.
    uint32_t west = 0, east = 0;  ///< Faces.
    uint32_t part = 0;
    int8_t direction = 0;  ///< 1 if the ring rises here, and -1 if it falls.
    bool isTwin = false;   ///< It lies on the arc before it.
  };

  /// A vertex that is on an edge, or misses it by no more than rounding and so was meant to be.
  struct Junction {
    uint32_t edge = 0;  ///< The index of its first point.
    double along = 0;
    Point vertex{};

    bool operator<(const Junction& other) const { return edge != other.edge ? edge < other.edge : along < other.along; }
  };

  BlockList<Point> nodes;
  /// The face to the west of each is face 0, which is outside all rings, or is to the east of an earlier one.
  BlockList<Arc> arcs;
  /// For each face, an earlier one that it turned out to be a piece of, or else itself.
  BlockList<uint32_t> faces;
  Heap<Junction> junctions;
  bool hasNearMiss = false;
  bool isComplete = false;

  /// The earliest piece of a face.
  uint32_t wholeFace(uint32_t face) {
    for (; faces[face] != face; face = faces[face]) faces[face] = faces[faces[face]];
    return face;
  }
};

/// Bentley and Ottmann's sweep (1979), from the south, in time (n + k) log n for n edges that meet k times.
/// It leaves `result` incomplete rather than make more than `mostArcs`.
Steps arrange(const Rings& rings, size_t mostArcs, Arrangement& result);

}  // namespace bdg
