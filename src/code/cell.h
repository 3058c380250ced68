#pragma once

#include "code/lattice.h"

namespace bdg {

/// One cell of the grid: it spans `index * step` up to `(index + 1) * step`.
struct Cell {
  Int3 index{};  ///< z is 0 without a height.
  int level = 1;
  bool hasHeight = true;

  bool operator==(const Cell&) const = default;

  [[nodiscard]] Box box() const { return Box{index, index + Int3(1)} * stepOf(level); }

  /// The same cell, with its longitudes within ±180°.
  [[nodiscard]] Cell wrapped() const {
    if (const Int west = index.x * stepOf(level).x; west >= -kHalfTurn && west < kHalfTurn) return *this;
    const Int half = kHalfTurn / stepOf(level).x;
    return {{floorMod(index.x + half, 2 * half) - half, index.y, index.z}, level, hasHeight};
  }
};

// Shared with web/.
struct CellSides {
  double west, south, east, north, bottom, top;
};

/// Degrees, and metres above the ellipsoid, which are NaN for a 2D cell.
CellSides sidesOf(const Cell& cell);

/// Digits count away from 0°, 0° and the ellipsoid. This maps the indexes …, -2, -1, 0, 1, … to …, 1, 0, 0, 1, ….
constexpr Int mirrored(Int index) { return index < 0 ? ~index : index; }

/// Throws unless the longitude is within ±180° and the latitude within ±90°.
void checkLonLat(double lon, double lat);

/// The cell that owns a position. A point on a line belongs to the cell farther from the equator or the prime
/// meridian, and ±180° to the cell beside it on that side. Throws for the polar caps, from 88°.
Cell cellAt(const Position& position, int level, bool hasHeight = true);

}  // namespace bdg
