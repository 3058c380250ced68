// Compiled for speed.

#include "plan/free_space.h"

#include <bit>

namespace bdg::plan {

FreeSpace::FreeSpace(const Stage& stage)
    : area_(stage.from, stage.to, slackOf(stage) / 3), column_(stage, area_), key_(area_.root()) {
  path_[static_cast<size_t>(key_.bits)] = &root_;
}

FreeSquare* FreeSpace::squareAt(Int x, Int y, Fit fit) {
  const TileKey& root = area_.root();
  const auto east = static_cast<uint32_t>(x - root.x);
  const auto north = static_cast<uint32_t>(y - root.y);

  // It starts from the least square that also holds the last place.
  const uint32_t moved =
      (east ^ static_cast<uint32_t>(key_.x - root.x)) | (north ^ static_cast<uint32_t>(key_.y - root.y));
  auto bits = static_cast<size_t>(std::max<int>(std::bit_width(moved), key_.bits));
  if (fit != std::exchange(lastFit_, fit)) bits = static_cast<size_t>(root.bits);
  for (;; --bits) {
    FreeSquare& square = *path_[bits];
    if (square.fit == Fit::Unknown || square.fit >= fit) {
      key_ = {root.x + (east >> bits << bits), root.y + (north >> bits << bits), static_cast<int>(bits)};
      if (square.fit == Fit::Unknown && !survey(square, &square == &root_ ? nullptr : path_[bits + 1])) return nullptr;
      if (square.fit >= fit) return &square;
    }
    if (square.quarters == nullptr) square.quarters = arena_.make<FreeSquare>(4).data();
    path_[bits - 1] = square.quarters + ((east >> (bits - 1) & 1) | (north >> (bits - 1) & 1) << 1);
  }
}

bool FreeSpace::survey(FreeSquare& square, const FreeSquare* parent) {
  square.fit = column_.survey(key_, parent != nullptr && parent->isListed ? &parent->obstacles : nullptr);
  if (square.fit >= Fit::Rough) {
    square.layers = arena_.make<Layer>(column_.free().size());
    for (size_t i = 0; i < square.layers.size(); ++i) square.layers[i] = {column_.free()[i]};
  }
  square.isListed = column_.isListed();
  if (square.fit != Fit::Close && square.isListed) {
    square.obstacles = arena_.make<const Obstacle*>(column_.near().size());
    std::ranges::copy(column_.near(), square.obstacles.begin());
  }
  return square.fit != Fit::Unknown;
}

}  // namespace bdg::plan
