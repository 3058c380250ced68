#include "flight/indexed_route.h"

namespace bdg {

Steps IndexedRoute::index(Route route) {
  const auto data = std::make_shared<Data>(std::move(route));
  data_ = data;
  const auto count = static_cast<uint32_t>(data->route.fixes.size() - 1);
  std::vector<BoxTree::Node> nodes;
  nodes.reserve(2 * size_t{count} - 1);
  data->leaves.reserve(count);

  struct Run {
    uint32_t first, size;
  };
  for (std::vector<Run> waiting{{0, count}}; !waiting.empty();) {
    const auto [first, size] = waiting.back();
    waiting.pop_back();
    const auto place = static_cast<uint32_t>(nodes.size());
    nodes.push_back({.end = place + 2 * size - 1, .item = first});
    if (size > 1) {
      waiting.insert(waiting.end(), {{first + size / 2, size - size / 2}, {first, size / 2}});
      continue;
    }
    const Interval heights = segment(first).heights();
    for (const double height : {heights.low, heights.high})
      checkHeight(height, "With its vertical margin, the route's height");
    data->heights = data->heights | heights;
    data->leaves.push_back(place);
    nodes.back().bounds = segment(first).reach();
    co_yield 60;
  }
  for (size_t i = nodes.size(); i-- > 0;) {
    if (nodes[i].end > i + 1) nodes[i].bounds = nodes[i + 1].bounds | nodes[nodes[i + 1].end].bounds;
    co_yield 2;
  }
  data->tree = BoxTree(std::move(nodes));
}

Steps IndexedRoute::layOut(RouteInput input, const Surfaces& surfaces) {
  Route laid;
  co_yield laid.layOut(input, surfaces);
  co_yield index(std::move(laid));
}

Interval IndexedRoute::period(uint32_t node) const {
  const size_t first = tree().nodes()[node].item;
  return Interval{route().fixes[first].time, route().fixes[first + segmentsIn(node)].time}.grown(route().margins.time);
}

IndexedRoute::Near::Near(const IndexedRoute& route, const Box& box, std::optional<Interval> period)
    : route_(route),
      box_(box),
      period_(period),
      isAtOneTurn_(std::max(box.high.x, route.reach().high.x) - std::min(box.low.x, route.reach().low.x) < kFullTurn) {}

std::optional<uint32_t> IndexedRoute::Near::next() {
  const std::span<const BoxTree::Node> nodes = route_.tree().nodes();
  while (node_ < nodes.size()) {
    const BoxTree::Node& node = nodes[node_];
    if (!(isAtOneTurn_ ? node.bounds.overlaps(box_) : overlapsAtAnyTurn(node.bounds, box_)) ||
        (period_ && (route_.period(node_) & *period_).empty())) {
      node_ = node.end;
    } else if (++node_ == node.end) {
      return node.item;
    }
  }
  return std::nullopt;
}

void IndexedRoute::write(ByteWriter& out) const {
  out.write(route().fixes);
  out.write(route().margins);
  out.write(route().isTimed);
}

IndexedRoute IndexedRoute::read(ByteReader& in) {
  return IndexedRoute({in.readVector<Fix>(), in.read<Margins>(), in.read<bool>()});
}

}  // namespace bdg
