#pragma once

#include <memory>
#include <optional>

#include "polygon/circle.h"
#include "polygon/edge_tree.h"
#include "polygon/kept_footprint.h"
#include "polygon/packed_points.h"

namespace bdg {

struct Edge {
  Point from{}, to{};
};

/// A few edges that, within one window, enclose just what the whole outline does.
///
/// How a chain of edges wholly to the west of a point winds round that point depends only on the chain's two ends, and
/// chains to the north, east or south do not count at all.
struct WindowEdges {
  std::vector<Edge> edges;      ///< Those that may touch the window.
  std::vector<Edge> shortcuts;  ///< Each runs north or south, west of the window, in place of a chain of edges there.
};

/// The boundary of an area, which lies on the left of every edge. No two edges cross, but for the rounding of a vertex.
/// It never changes, so threads can share it. `OutlineBuilder` makes one of any footprint.
class Outline {
 public:
  /// One ring of up to this many points has no index.
  static constexpr size_t kMostUnindexed = 33;

  /// Of a region, all at once.
  explicit Outline(const Rings& region);
  /// Of a region that is one such ring.
  Outline(std::span<const Point> ring, const Rect& bounds) : bounds_(bounds), points_(ring, bounds.low) {}
  explicit Outline(const Circle& circle) : bounds_(circle.bounds()), circle_(std::make_unique<Circle>(circle)) {}

  /// Of a region, in steps. The caller may have its tree already.
  static Steps build(const Rings& region, std::optional<Outline>& outline, std::unique_ptr<EdgeTree> tree = nullptr);

  /// At most 360° wide, and starting within ±180°. Points and windows are taken as they are, without wrapping.
  [[nodiscard]] const Rect& bounds() const { return bounds_; }

  [[nodiscard]] bool isSmall() const { return !tree_ && !circle_; }

  /// Null unless the other bias would give another outline.
  [[nodiscard]] KeptFootprint* footprint() const { return footprint_.get(); }
  void keep(const Footprint& footprint) { footprint_ = std::make_unique<KeptFootprint>(footprint); }

  /// With the boundary inside. It allocates nothing.
  [[nodiscard]] bool covers(const Point& point) const;

  /// Calls `edge(from, to)` for each edge whose bounds `enter(bounds)` accepts, as it has those of the chains around.
  void searchEdges(auto&& enter, auto&& edge) const {
    searchChains([&](const Rect& bounds, const Point& /*from*/, const Point& /*to*/) { return enter(bounds); }, edge);
  }

  /// With a `cell` size, a chain that lies inside one such cell is replaced by its chord. The same cells are then
  /// crossed, and all others are inside or outside as before.
  [[nodiscard]] WindowEdges edgesNear(const Rect& window, std::optional<Point> cell = std::nullopt) const;

  /// The least box around the edges' pieces that pass through the inside of `box`. It may be flat.
  [[nodiscard]] std::optional<Box> edgesIn(const Box& box) const;

  /// The same for the same footprint, and all but surely different for one of another shape.
  [[nodiscard]] uint64_t fingerprint() const;

  void write(ByteWriter& out) const;
  static Outline read(ByteReader& in);

  /// Where its points are, for those who want them in the cache.
  [[nodiscard]] const void* address() const { return points_.data(); }

 private:
  Outline(const Rect& bounds, PackedPoints points, std::unique_ptr<EdgeTree> tree)
      : bounds_(bounds), points_(std::move(points)), tree_(std::move(tree)) {}

  /// Of a small one. Nothing if the point is too near the line of an edge to tell in doubles.
  [[nodiscard]] std::optional<bool> plainlyCovers(const Point& point) const;

  /// As `searchEdges`, with `enter(bounds, from, to)`. The two ends of whole rings are equal.
  void searchChains(auto&& enter, auto&& edge) const {
    if (circle_) return circle_->search(enter, edge);
    const auto leaf = [&](uint32_t first, uint32_t last) {
      std::array<Point, kMostUnindexed> chain;
      points_.unpack(first, bounds_.low, std::span(chain).first(last + 1 - first));
      for (size_t i = 1; i <= last - first; ++i) {
        if (enter(Rect::around(chain[i - 1], chain[i]), chain[i - 1], chain[i])) edge(chain[i - 1], chain[i]);
      }
    };
    if (!tree_) return leaf(0, points_.size() - 1);
    tree_->search(
        [&](const Rect& bounds, uint32_t first, uint32_t last) {
          return enter(bounds, points_.at(first, bounds_.low), points_.at(last, bounds_.low));
        },
        leaf);
  }

  Rect bounds_;
  PackedPoints points_;  ///< From the corner of the bounds.
  std::unique_ptr<EdgeTree> tree_;
  std::unique_ptr<Circle> circle_;
  std::unique_ptr<KeptFootprint> footprint_;
};

}  // namespace bdg
