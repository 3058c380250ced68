// Compiled for speed.

#include "ground/height_field.h"

namespace bdg {

const HeightField::Node* HeightField::find(const TileKey& key) const {
  if (!rootKey_.contains(key.box())) return nullptr;
  const Int x = key.x - rootKey_.x;
  const Int y = key.y - rootKey_.y;
  const Node* node = root_.get();
  for (int bit = rootKey_.bits - 1; node != nullptr && bit >= key.bits; --bit) {
    node = node->quarters[static_cast<size_t>((x >> bit & 1) | (y >> bit & 1) << 1)].get();
  }
  return node;
}

Interval HeightField::at(glm::dvec2 place) const {
  const glm::i64vec2 tick(std::floor(place.x), std::floor(place.y));
  // A place on the line between two tiles belongs to either.
  const glm::i64vec2 before(std::ceil(place.x) - 1, std::ceil(place.y) - 1);
  for (const Int y : {tick.y, before.y}) {
    for (const Int x : {tick.x, before.x}) {
      const Node* leaf = find(TileKey::at(x, y, leafBits_));
      if (leaf != nullptr && leaf->tile) return leaf->tile->at(place);
    }
  }
  return kUnknown;
}

Interval HeightField::over(Box area) const {
  const Int spare = patchSize() - 1;
  area = {{area.low.x & ~spare, area.low.y & ~spare, 0},
          {(area.high.x + spare) & ~spare, (area.high.y + spare) & ~spare, 1}};
  if (const TileKey key = TileKey::at(area.low.x, area.low.y, leafBits_); key.contains(area)) {
    if (const Node* leaf = find(key); leaf != nullptr && leaf->tile) return leaf->tile->over(area);
  }
  return rootKey_.contains(area) ? over(root_.get(), rootKey_, area, nullptr) : kUnknown;
}

Interval HeightField::over(const Node* node, const TileKey& key, const Box& area, const SampleTile* coarse) const {
  if (node == nullptr) return coarse != nullptr ? coarse->over(area & key.box()) : kUnknown;
  if (node->isMeasured && key.isWithin(area)) return node->range;
  if (key.bits == leafBits_) return node->tile ? node->tile->over(area) : node->range;
  if (node->tile && store_ == nullptr) coarse = node->tile.get();
  Interval found;
  for (size_t i = 0; i < 4 && isKnown(found); ++i) {
    if (const TileKey quarter = key.quarter(i); quarter.overlaps(area)) {
      found = found | over(node->quarters[i].get(), quarter, area, coarse);
    }
  }
  return found;
}

}  // namespace bdg
