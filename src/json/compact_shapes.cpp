// Compiled for speed.
#include "json/compact_shapes.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "json/decimal.h"

namespace bdg {
namespace {

/// With more, varints are no shorter than doubles.
constexpr uint32_t kMostDecimals = 12;

[[gnu::always_inline]] inline char* writeVarint(uint64_t value, char* out) {
  for (; value >= 0x80; value >>= 7) *out++ = static_cast<char>(value | 0x80);
  *out++ = static_cast<char>(value);
  return out;
}

[[gnu::always_inline]] inline uint64_t readVarint(const uint8_t*& at) {
  uint64_t value = 0;
  for (int shift = 0;; shift += 7) {
    value |= uint64_t{*at & 0x7FU} << shift;
    if (*at++ < 0x80) return value;
  }
}

/// Null unless so many decimals give each number back, bit for bit.
char* writeSteps(std::span<const double> positions, size_t dimensions, uint32_t decimals, char* out) {
  constexpr double kRounder = 0x1.8p52;
  const double scale = kPowersOfTen[decimals];
  std::array<int64_t, 3> last{};
  for (size_t at = 0; at < positions.size(); at += 3) {
    for (size_t axis = 0; axis < dimensions; ++axis) {
      const double number = positions[at + axis];
      const double shifted = number * scale + kRounder;
      const double whole = shifted - kRounder;
      if (!(std::abs(whole) < 0x1p50) || std::bit_cast<int64_t>(whole / scale) != std::bit_cast<int64_t>(number)) {
        return nullptr;
      }
      const int64_t units = std::bit_cast<int64_t>(shifted) - std::bit_cast<int64_t>(kRounder);
      const int64_t step = units - std::exchange(last[axis], units);
      out = writeVarint(static_cast<uint64_t>(step) << 1 ^ static_cast<uint64_t>(step >> 63), out);
    }
  }
  return out;
}

}  // namespace

void CompactShapes::addRun(RunStart start, std::span<const double> positions, bool hasHeights, uint32_t decimals) {
  std::array<char, 8 + kLongestRun * 3 * sizeof(double)> run;
  const size_t dimensions = hasHeights ? 3 : 2;
  char* format = writeVarint(4 * (positions.size() / 3) + static_cast<size_t>(start), run.data());
  char* end = decimals <= kMostDecimals ? writeSteps(positions, dimensions, decimals, format + 1) : nullptr;
  *format = static_cast<char>(16 * dimensions + (end == nullptr ? kNoDecimals : decimals));
  if (end == nullptr) {
    end = format + 1;
    for (size_t at = 0; at < positions.size(); at += 3, end += dimensions * sizeof(double)) {
      std::memcpy(end, &positions[at], 2 * sizeof(double));
      if (hasHeights) std::memcpy(end + 2 * sizeof(double), &positions[at + 2], sizeof(double));
    }
  }
  bytes.append(run.data(), end - run.data());
}

void CompactShapes::endShape(size_t firstByte, uint32_t positions, uint32_t depth) {
  const uint32_t head = 8 * positions + depth;
  std::memcpy(&bytes[firstByte], &head, sizeof head);
  starts.push_back(firstByte);
}

uint32_t ShapeReader::start(const CompactShapes& shapes, size_t shape) {
  uint32_t head = 0;
  at_ = reinterpret_cast<const uint8_t*>(&shapes.bytes[shapes.starts[shape]]);
  std::memcpy(&head, std::exchange(at_, at_ + sizeof head), sizeof head);
  lonLat.clear();
  ringSizes.clear();
  partSizes.clear();
  return positions_ = head / 8;
}

bool ShapeReader::advance() {
  const uint8_t* at = at_;
  const auto head = static_cast<uint32_t>(readVarint(at));
  const uint32_t size = head / 4;
  const bool hasHeights = *at / 16 == 3;
  const uint32_t decimals = *at++ % 16;
  if (head % 4 == static_cast<uint32_t>(RunStart::Part)) partSizes.push_back(0);
  if (head % 4 != static_cast<uint32_t>(RunStart::Within)) {
    ringSizes.push_back(0);
    ++partSizes.back();
  }
  ringSizes.back() += size;
  lonLat.reserve(2 * positions_);
  lonLat.resize(lonLat.size() + size_t{2} * size);

  const auto step = [&] {
    const uint64_t zigzag = readVarint(at);
    return static_cast<int64_t>(zigzag >> 1 ^ -(zigzag & 1));
  };
  int64_t lon = 0;
  int64_t lat = 0;
  for (double *end = lonLat.data() + lonLat.size(), *out = end - size_t{2} * size; out < end; out += 2) {
    if (decimals == kNoDecimals) {
      std::memcpy(out, at, 2 * sizeof(double));
      at += (hasHeights ? 3 : 2) * sizeof(double);
    } else {
      out[0] = static_cast<double>(lon += step()) / kPowersOfTen[decimals];
      out[1] = static_cast<double>(lat += step()) / kPowersOfTen[decimals];
      if (hasHeights) step();
    }
  }
  at_ = at;
  return lonLat.size() == 2 * positions_;
}

}  // namespace bdg
