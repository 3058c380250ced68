// How an outline is made of a region, told from others, and sent to a worker.

#include "polygon/outline.h"

namespace bdg {
namespace {

Outline builtAtOnce(const Rings& region) {
  std::optional<Outline> outline;
  Outline::build(region, outline).finish();
  return std::move(outline).value();
}

}  // namespace

Outline::Outline(const Rings& region) : Outline(builtAtOnce(region)) {}

Steps Outline::build(const Rings& region, std::optional<Outline>& outline, std::unique_ptr<EdgeTree> tree) {
  constexpr size_t kPointsAtATime = 4096;
  const std::span points(region.points);
  const auto someFrom = [&](size_t at) { return points.subspan(at, std::min(kPointsAtATime, points.size() - at)); };
  if (region.rings.size() == 1 && points.size() <= kMostUnindexed) {
    tree.reset();
  } else if (!tree) {
    tree = std::make_unique<EdgeTree>();
    co_yield tree->build(region);
  }
  PackedPoints::Layout layout(region.bounds.low);
  for (size_t at = 0; at < points.size(); at += kPointsAtATime) {
    layout.admit(someFrom(at));
    co_yield someFrom(at).size();
  }
  PackedPoints packed(points.size(), layout);
  for (size_t at = 0; at < points.size(); at += kPointsAtATime) {
    packed.set(at, someFrom(at), region.bounds.low);
    co_yield someFrom(at).size();
  }
  outline = Outline(region.bounds, std::move(packed), std::move(tree));
}

uint64_t Outline::fingerprint() const {
  if (circle_) return hashOf(std::array{bounds_.low, bounds_.high, circle_->vertex(1)});
  if (tree_) return tree_->hash();
  std::array<Point, kMostUnindexed> ring;
  return hashOf(points_.unpack(0, bounds_.low, std::span(ring).first(points_.size())));
}

void Outline::write(ByteWriter& out) const {
  out.write(circle_ != nullptr);
  if (circle_) return out.write(*circle_);
  out.write(bounds_);
  points_.write(out);
  out.write(tree_ != nullptr);
  if (tree_) tree_->write(out);
}

Outline Outline::read(ByteReader& in) {
  if (in.read<bool>()) return Outline(in.read<Circle>());
  return {in.read<Rect>(), PackedPoints::read(in),
          in.read<bool>() ? std::make_unique<EdgeTree>(EdgeTree::read(in)) : nullptr};
}

}  // namespace bdg
