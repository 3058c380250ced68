#include "view/batches.h"

#include <algorithm>
#include <bit>

#include "base/sort.h"

namespace bdg {
namespace {

constexpr size_t kMostBatches = 120;
constexpr uint32_t kLargeTile = 4096;
constexpr uint32_t kLargestBatch = 16'384;

/// The bits of `value` at every other place.
constexpr uint64_t spread(uint64_t value) {
  value = (value | value << 16) & 0x0000FFFF0000FFFF;
  value = (value | value << 8) & 0x00FF00FF00FF00FF;
  value = (value | value << 4) & 0x0F0F0F0F0F0F0F0F;
  value = (value | value << 2) & 0x3333333333333333;
  return (value | value << 1) & 0x5555555555555555;
}

/// Tiles in this order are next to each other within squares of every size.
struct Place {
  static constexpr int kKindShift = 58;

  uint64_t code;  ///< Level and shape, then the position in Z order, in units of some cells of that level.
  uint32_t index, count;

  Place(const DrawTile& drawTile, size_t at) : index(static_cast<uint32_t>(at)), count(drawTile.instances.count) {
    const Int3 position = drawTile.bounds.low + Int3(kFullTurn, kHalfTurn, 0);
    const int unit = std::bit_width(static_cast<uint64_t>(stepOf(drawTile.level).x)) + 4;
    const uint64_t kind = 2 * drawTile.level + static_cast<int>(drawTile.instances.shape);
    code = kind << kKindShift | spread(position.y >> unit) << 1 | spread(position.x >> unit);
  }
};

std::vector<size_t> batchSizes(std::span<const Place> places, int shift) {
  std::vector<size_t> sizes;
  uint32_t count = 0;
  for (size_t i = 0; i < places.size(); ++i) {
    count += places[i].count;
    if (i == 0 || places[i].code >> shift != places[i - 1].code >> shift || count > kLargestBatch) {
      sizes.push_back(0);
      count = places[i].count;
    }
    ++sizes.back();
  }
  return sizes;
}

}  // namespace

std::vector<size_t> arrangeInBatches(std::vector<DrawTileRef>& drawTiles) {
  if (drawTiles.size() <= kMostBatches) return std::vector<size_t>(drawTiles.size(), 1);

  std::vector<DrawTileRef> arranged;
  std::vector<Place> places;
  for (size_t i = 0; i < drawTiles.size(); ++i) {
    if (drawTiles[i]->instances.count < kLargeTile) {
      places.emplace_back(*drawTiles[i], i);
    } else {
      arranged.push_back(std::move(drawTiles[i]));
    }
  }
  const size_t large = arranged.size();
  sortBy(places, [](const Place& place) { return std::pair(place.code, place.index); });

  const size_t room = std::max(kMostBatches - std::min(large, kMostBatches), kMostBatches / 4);
  std::vector<size_t> sizes = batchSizes(places, 0);
  for (int shift = 1; sizes.size() > room && shift <= Place::kKindShift; ++shift) sizes = batchSizes(places, shift);

  for (const Place& place : places) arranged.push_back(std::move(drawTiles[place.index]));
  drawTiles = std::move(arranged);
  sizes.insert(sizes.begin(), large, 1);
  return sizes;
}

}  // namespace bdg
