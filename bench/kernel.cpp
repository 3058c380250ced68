// The generation kernel beside memset, on one thread. Prints the milliseconds for a cell of each, round after round.

#include <chrono>
#include <cstdio>
#include <cstring>

#include "tiles/box_kernel.h"

namespace {

constexpr size_t kCells = size_t{16} * 16 * 32;
constexpr size_t kTiles = 2000;

double timePerCell(std::span<const bdg::Instances> ring, auto&& fill) {
  const auto start = std::chrono::steady_clock::now();
  for (size_t tile = 0; tile < kTiles; ++tile) fill(ring[tile % ring.size()], static_cast<bdg::Int>(tile));
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() / kTiles / kCells;
}

void generate(const bdg::Instances& out, bdg::Int tile) {
  const bdg::Int3 low(1'684'800 + 16 * (tile % 64), 561'600 + 16 * (tile / 64), 0);
  const bdg::Box cells{low, low + bdg::Int3(16, 16, 32)};
  bdg::BoxKernel kernel(out, {bdg::stepOf(7), cells}, bdg::Color(1));
  for (bdg::Int y = low.y; y < cells.high.y; ++y) kernel.write({y, low.x, cells.high.x, low.z, cells.high.z});
}

void clear(const bdg::Instances& out, bdg::Int tile) {
  std::memset(out.buffer.bytes().data(), static_cast<int>(tile), out.byteSize());
}

}  // namespace

int main() {
  // 14 MB, about as much as a view has in use.
  std::array<bdg::Instances, 22> ring;
  for (bdg::Instances& tile : ring)
    tile = bdg::Instances::allocate(bdg::Shape::Box, kCells, bdg::toEarthFixed({117, 39}));
  for (int round = 0; round < 10; ++round)
    std::printf("%g %g\n", timePerCell(ring, generate), timePerCell(ring, clear));
}
