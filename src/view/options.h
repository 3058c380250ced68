#pragma once

#include <bitset>

#include "tiles/tile.h"
#include "view/exaggeration.h"

namespace bdg {

inline constexpr double kNoLimit = std::numeric_limits<double>::infinity();
inline constexpr double kBudgetsCached = 4;

/// Indexed by level. Index 0 stands for all levels together.
template <class T>
struct ByLevel : std::array<T, kFinestLevel + 1> {
  constexpr ByLevel() : std::array<T, kFinestLevel + 1>{} {}
  constexpr explicit ByLevel(T each) { this->fill(each); }
  constexpr ByLevel(T overall, T each) : ByLevel(each) { this->front() = overall; }

  void add(int level, T amount) {
    this->front() += amount;
    (*this)[level] += amount;
  }
};

/// docs/views.md describes each of these for users.
struct ViewOptions {
  TileKind style = TileKind::Shell;
  int level = 7;
  std::optional<double> slice;  ///< Metres above the ellipsoid.
  std::optional<double> time;   ///< Milliseconds since 1970.
  std::optional<double> unlimitedHeight;
  Exaggeration exaggeration;

  struct Lattice {
    double height = 0;
    std::optional<int> level;

    bool operator==(const Lattice&) const = default;
  };
  std::optional<Lattice> lattice;

  double cellSize = 0.01;
  double hysteresis = 0.1;
  ByLevel<std::optional<double>> distances;

  ByLevel<double> budget{150'000, kNoLimit};
  size_t queue = 128;

  ByLevel<double> cachedTiles{2048, kNoLimit};
  ByLevel<double> cachedCells{kBudgetsCached * budget[0], kNoLimit};

  std::bitset<kFinestLevel + 1> deferredLevels{0b111'1000'0000};
  double idleMs = 120;

  bool operator==(const ViewOptions&) const = default;
};

}  // namespace bdg
