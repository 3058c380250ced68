#pragma once

#include "base/bytes.h"
#include "code/box_tree.h"
#include "code/turns.h"
#include "flight/segment.h"

namespace bdg {

/// The segments of a route, in a tree whose nodes are runs of them: so it is in the order of both way and time.
/// Copies share it.
class IndexedRoute {
 public:
  IndexedRoute() = default;
  /// All at once.
  explicit IndexedRoute(Route route) { index(std::move(route)).finish(); }

  /// Throws if the aircraft leaves the heights that have codes.
  Steps index(Route route);
  /// `Route::layOut`, and then `index`.
  Steps layOut(RouteInput input, const Surfaces& surfaces);

  [[nodiscard]] const Route& route() const { return data_->route; }
  [[nodiscard]] bool isTimed() const { return route().isTimed; }
  [[nodiscard]] size_t size() const { return data_->leaves.size(); }
  [[nodiscard]] Segment segment(size_t index) const {
    const Route& all = route();
    return {all.fixes[index], all.fixes[index + 1], all.margins, all.isTimed, all.reference};
  }

  /// A node's `item` is the first of its segments.
  [[nodiscard]] const BoxTree& tree() const { return data_->tree; }
  [[nodiscard]] size_t segmentsIn(uint32_t node) const { return (tree().nodes()[node].end - node + 1) / 2; }

  [[nodiscard]] const Box& reachOf(size_t index) const { return tree().nodes()[data_->leaves[index]].bounds; }
  [[nodiscard]] const Box& reach() const { return tree().nodes().front().bounds; }

  /// The heights and the times that the aircraft fills, on the whole route or on a node's segments.
  [[nodiscard]] const Interval& heights() const { return data_->heights; }
  [[nodiscard]] Interval period(uint32_t node = 0) const;

  /// Goes through the segments whose reach overlaps a box at any turn of the Earth, in their order.
  class Near {
   public:
    /// With a `period`, only those that the aircraft may be on during it.
    Near(const IndexedRoute& route, const Box& box, std::optional<Interval> period = std::nullopt);

    std::optional<uint32_t> next();

   private:
    const IndexedRoute& route_;
    Box box_;
    std::optional<Interval> period_;
    bool isAtOneTurn_;  ///< The box can meet the route only as it is.
    uint32_t node_ = 0;
  };

  void write(ByteWriter& out) const;
  static IndexedRoute read(ByteReader& in);

 private:
  struct Data {
    Route route;
    BoxTree tree;
    std::vector<uint32_t> leaves;  ///< The node of each segment.
    Interval heights;
  };

  std::shared_ptr<const Data> data_;
};

}  // namespace bdg
