#include "view/batches.h"

#include <algorithm>
#include <bit>

#include "base/sort.h"
#include "view/cluster_member.h"

namespace bdg {
namespace {

/// Each takes two draw calls.
constexpr size_t kMostBatches = 96;
constexpr uint32_t kLargeTile = 4096;
constexpr uint32_t kLargestBatch = 16'384;

/// Tiles in this order are next to each other within squares of every size.
struct Place {
  static constexpr int kKindShift = 48;

  uint64_t code;  ///< What tiles must have in common, then the position in Z order, in units of some cells.
  uint32_t index, count;

  Place(const DrawTile& tile, size_t at) : index(static_cast<uint32_t>(at)), count(tile.instances.count) {
    const int unit = std::max<int>(std::bit_width(static_cast<uint64_t>(stepOf(tile.level).x)) + 4, 8);
    const glm::uvec3 position((tile.bounds.low + Int3(kHalfTurn)) >> Int{unit});
    // The alpha of cells follows the thickness of their zones.
    const bool areCells = tile.instances.shape == Shape::Box && (tile.style.traits & kStandIns) == 0;
    const int cells = areCells ? 1 + std::bit_width(static_cast<uint32_t>(tile.style.thickness)) / 4 : 0;
    const uint64_t kind = tile.level << 10 | tile.style.traits << 4 | cells;
    code = kind << kKindShift | zOrder(position.x, position.y);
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
