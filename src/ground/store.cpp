#include "ground/store.h"

#include "base/error.h"

namespace bdg {

using Node = HeightField::Node;

SurfaceStore::SurfaceStore(HeightField& surface, const char* name) : surface_(surface), name_(name) {
  surface.store_ = this;
}

bool SurfaceStore::has(const TileKey& key) const {
  const Node* node = surface_.find(key);
  if (node == nullptr) return false;
  node->isUsed = true;
  return node->tile || node->isSampled;
}

bool SurfaceStore::request(const TileKey& key) {
  if (has(key)) return true;
  ++misses;
  if (wanted() < kMostWanted) wanted_.add(key);
  return false;
}

bool SurfaceStore::requestOver(const Box& area) {
  if (flattened(area).cells({surface_.tileSize(), surface_.tileSize(), 1}).volume() > kBudget) refuseTooMuchGround();
  bool isThere = true;
  forEachTile(area, surface_.leafBits(), [&](const TileKey& key) {
    isThere &= request(key);
    if (!voids_.empty()) checkVoids(key, area);
  });
  return isThere;
}

void SurfaceStore::add(HeightField::TileRef tile) {
  const TileKey key = tile->key();
  const bool isLeaf = key.bits == surface_.leafBits();
  const Node* before = surface_.find(key);
  const bool isListed = isLeaf && before != nullptr && before->isMeasured;
  if (isLeaf && !isListed) measured_.push(key);
  if (!isLeaf || !tile->isLevel()) sampled_.push(key);
  if (!tile->hasVoid()) surface_.possible_ = surface_.possible_ | tile->range();
  if (tile->hasVoid() && isLeaf) voids_.push_back(key);
  surface_.change(key, [&](Node& node) {
    if (isLeaf) {
      node.range = tile->range();
      node.isMeasured = node.isSampled = true;
    }
    node.tile = std::move(tile);
    node.revision = node.tileRevision = ++surface_.revision_;
  });
  makeRoom();
}

/// The oldest tile goes, unless it has been used since it last came up.
void SurfaceStore::makeRoom() {
  while (sampled_.size() > kMostSampled) {
    const TileKey key = sampled_.pop();
    const Node* node = surface_.find(key);
    if (node == nullptr) continue;
    if (std::exchange(node->isUsed, false)) {
      sampled_.push(key);
      continue;
    }
    hasDropped_ = true;
    if (node->tile && node->tile->hasVoid()) std::erase(voids_, key);
    surface_.change(key, [&](Node& dropped) {
      // Without its samples, a void could not be named.
      if (!isKnown(dropped.range) && key.bits == surface_.leafBits()) dropped = {};
      dropped.tile = nullptr;
      dropped.isSampled &= key.bits > surface_.leafBits();
    });
  }
  for (; measured_.size() > kMostMeasured; measured_.pop()) {
    hasDropped_ = true;
    surface_.change(measured_.front(), [](Node& node) { node = {}; });
  }
}

void SurfaceStore::checkVoids(const TileKey& leaf, const Box& area) {
  const Node* node = surface_.find(leaf);
  const std::optional<glm::dvec3> found =
      node != nullptr && node->tile && node->tile->hasVoid() ? node->tile->voidIn(area) : std::nullopt;
  if (!found) return;
  hasDropped_ = true;
  for (const TileKey& key : std::exchange(voids_, {})) surface_.change(key, [](Node& each) { each = {}; });
  refuseSample(name_, found->z, std::remainder(found->x / kDegree, 360), found->y / kDegree);
}

void refuseTooMuchGround() {
  fail("too-large", "That needs more of the ground at once than can be held. Give the ground a wider spacing.");
}

void refuseSample(const char* model, double given, double lon, double lat) {
  const auto place = [](double degrees) { return std::round(degrees * 1e6) / 1e6; };
  const char* cure = "It must give a number of metres for each lon, lat pair.";
  if (std::isfinite(given)) cure = "No land is lower than -500 m or higher than 9000 m, from sea level.";
  const bool isSea = given < 0 && given > -11'200;
  fail("invalid-model", "The ", Named{"name", model}, " model gave ", Named{"value", std::round(given * 100) / 100},
       " at ", Named{"lon", place(lon)}, ", ", Named{"lat", place(lat)}, ". ", cure,
       isSea ? " If the model goes on under the sea, set seaBed: true in ground." : "");
}

}  // namespace bdg
