#pragma once
// A file's coordinates, without loss and in a quarter of the bytes of doubles, much as Tiny Well-Known Binary has them.
// JavaScript keeps them so for as long as their zones live, and web/formats/compact-shapes.ts reads them too.
//
//   shape:   uint32(8 × positions + depth), runs
//   run:     varint(4 × positions + RunStart), byte(16 × dimensions + decimals), numbers
//   number:  the zigzag varint of its step from the position before, in units of the last decimal, or else a double

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace bdg {

/// A long ring is several runs.
// Shared with web/.
enum class RunStart : uint8_t { Within, Ring, Part };

/// In place of the number of decimals, in a run of doubles.
// Shared with web/.
inline constexpr uint32_t kNoDecimals = 15;

inline constexpr size_t kLongestRun = 1024;

struct CompactShapes {
  std::string bytes;
  std::vector<uint32_t> starts;  ///< In `bytes`.

  /// Returns its first byte.
  size_t startShape() { return bytes.append(sizeof(uint32_t), '\0').size() - sizeof(uint32_t); }
  /// `positions` has three numbers for each, of which the last may be NaN. `decimals` is a guess, which it checks.
  void addRun(RunStart start, std::span<const double> positions, bool hasHeights, uint32_t decimals);
  /// `depth` is 2 for a line, 3 for a polygon or lines, and 4 for polygons.
  void endShape(size_t firstByte, uint32_t positions, uint32_t depth);
};

/// Reads one shape after another into the same arrays, without their heights.
class ShapeReader {
 public:
  std::vector<double> lonLat;
  std::vector<uint32_t> ringSizes, partSizes;

  /// Returns the number of its positions.
  uint32_t start(const CompactShapes& shapes, size_t shape);
  /// Reads one run, and returns whether that was the last.
  bool advance();

 private:
  const uint8_t* at_ = nullptr;
  size_t positions_ = 0;
};

}  // namespace bdg
