#pragma once

#include <functional>
#include <memory>

#include "ground/sample_tile.h"

namespace bdg {

class SurfaceStore;

/// What is known of the ground or the geoid: a sparse quadtree of tiles of samples, on unwrapped longitudes.
///
/// Its nodes never change, and a change copies the path to them. So a copy costs nothing, and threads can share one.
class HeightField {
 public:
  struct Node;
  using NodeRef = std::shared_ptr<const Node>;
  using TileRef = std::shared_ptr<const SampleTile>;

  struct Node {
    std::array<NodeRef, 4> quarters;
    TileRef tile;    ///< Above the leaves, it is of coarse samples, which are only for drawing.
    Interval range;  ///< Of the leaves beneath it. It outlasts their samples.
    uint32_t revision = 0, tileRevision = 0;  ///< When samples last came, in or beneath it, and in it.
    bool isMeasured = false;                  ///< Every leaf beneath it has its range.
    bool isSampled = false;                   ///< Every leaf beneath it has its samples.
    mutable bool isUsed = false;              ///< For the store, on the main thread.
  };

  HeightField() = default;
  /// Samples are 2^`spacingBits` ticks apart. `possible` is the least that is assumed where nothing is known.
  HeightField(int spacingBits, const Interval& possible)
      : leafBits_(spacingBits + SampleTile::kBits), possible_(possible) {}

  [[nodiscard]] int leafBits() const { return leafBits_; }
  [[nodiscard]] Int tileSize() const { return Int{1} << leafBits_; }
  [[nodiscard]] Int spacing() const { return tileSize() / SampleTile::kSquares; }
  /// Areas are rounded out to patches of this many ticks, so that fine cells and searches have a bounded cost.
  [[nodiscard]] Int patchSize() const { return spacing() / 32; }
  [[nodiscard]] const Interval& possible() const { return possible_; }
  [[nodiscard]] uint32_t revision() const { return revision_; }

  /// What fetches for it. A frozen copy has none.
  [[nodiscard]] SurfaceStore* store() const { return store_; }

  /// The heights that it may have at a place, in ticks, or anywhere over an area. They may be `kUnknown`.
  [[nodiscard]] Interval at(glm::dvec2 place) const;
  [[nodiscard]] Interval over(Box area) const;

  /// `possible`, in place of `kUnknown`.
  [[nodiscard]] Interval bounded(const Interval& heights) const { return isKnown(heights) ? heights : possible_; }

  /// Whether columns of this width are rounded out to whole tiles, and so need no samples.
  [[nodiscard]] bool isCoarse(Int step) const { return step % tileSize() == 0 || step >= 8 * tileSize(); }

  [[nodiscard]] const Node* find(const TileKey& key) const;
  /// Whether each leaf under an area has one of the node's two flags.
  [[nodiscard]] bool isAll(bool Node::* flag, const Box& area) const;
  [[nodiscard]] bool hasChangedSince(uint32_t revision, const Box& area) const;
  /// Coarse tiles too, whose samples may lie in the area.
  void forEachTileNear(const Box& area, const std::function<void(const SampleTile&)>& visit) const;

  /// A copy for an area, for other threads and for drawing: `over` falls back on coarse samples.
  [[nodiscard]] HeightField frozenOver(const Box& area) const;

  /// As much as columns `step` ticks wide need in an area.
  void write(ByteWriter& out, const Box& area, Int step) const;
  explicit HeightField(ByteReader& in);

 private:
  friend SurfaceStore;

  /// It holds two turns of the Earth.
  static constexpr TileKey kWorld{-(Int{1} << 32), -(Int{1} << 32), 33};

  /// Edits a copy of one node, and puts that in its place. An empty node is removed.
  void change(const TileKey& key, const std::function<void(Node&)>& edit);
  /// Goes down into the nodes that `enter(node, key)` accepts. The node may be null.
  void walk(const std::function<bool(const Node*, const TileKey&)>& enter) const;
  [[nodiscard]] Interval over(const Node* node, const TileKey& key, const Box& area, const SampleTile* coarse) const;

  NodeRef root_;
  TileKey rootKey_ = kWorld;  ///< Of the least node that holds all the tiles.
  int leafBits_ = 0;
  Interval possible_;
  uint32_t revision_ = 0;
  SurfaceStore* store_ = nullptr;
};

}  // namespace bdg
