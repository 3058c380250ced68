#pragma once

// A zone is drawn from a tree of tiles. Each tile names its children, and each of its instances names the child that
// replaces it. Any set of tiles that includes the parents of all its members therefore covers the zone exactly once.

#include <atomic>

#include "tiles/face.h"

namespace bdg {

enum class TileKind : uint8_t {
  Cells,  ///< Whole cells, with no children: what `instances()` streams.
  Boxes,  ///< Cells, trimmed to the zone if they are coarser than `finest`.
  Shell,  ///< The outer faces of the cells.
};

/// The lattice of a tile. For boxes, `step` is that of `level`. A shell doubles its step from tile to parent, and its
/// level is the finest whose cells are no smaller.
struct TileResolution {
  int level = 1;
  Int3 step{};

  bool operator==(const TileResolution&) const = default;
};

struct TileSpec {
  TileKind kind = TileKind::Cells;
  TileResolution resolution;
  Box region;
  int finest = 1;  ///< The view's level.
  Containment containment = Containment::Overlap;
  std::optional<Int> slice;  ///< A height in ticks, at which a shell gets a floor.
  Color color{1};

  bool operator==(const TileSpec&) const = default;
};

struct Child {
  Box region;
  OrientedBox bounds;
  uint32_t count = 0;     ///< Of its instances: exact for boxes, a guess for a shell.
  uint32_t replaced = 0;  ///< How many of the parent's it replaces.
};

struct Tile {
  Instances instances;
  Box bounds;
  double error = 0;  ///< Metres by which it is wrong, such as the sag of flat boxes. It gives way once that is a pixel.

  TileResolution childResolution;
  std::vector<Child> children;
  std::vector<Slot> slots;  ///< For each instance. Empty if there are no children.

  /// Where a shell's solid meets the side of a slot. There it has no walls: see `seam.h`.
  std::vector<Face> borders;

  /// All but the instances' buffer.
  void write(ByteWriter& out) const;
  static Tile read(ByteReader& in);
};

/// Set by another thread to give a tile up.
using CancelFlag = std::atomic<bool>;

/// If it is cancelled, the result is incomplete.
Tile generateTile(const Volume& volume, const TileSpec& spec, const CancelFlag& cancelled);

/// What is drawn of a volume with these bounds: whole cells of the finest level, and of boxes only those in the slice.
Box drawnRegion(const Box& bounds, const TileSpec& spec);

/// Completes `spec`, whose kind is `Boxes` or `Shell`, for the coarsest tile of a volume. That tile is quick to make.
TileSpec rootOf(const Volume& volume, TileSpec spec);

}  // namespace bdg
