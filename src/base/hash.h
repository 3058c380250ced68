#pragma once

#include <cstdint>

namespace bdg {

/// Spreads a number over all 64 bits, after SplitMix64. Sums of such numbers stand for sets, and chains for sequences.
constexpr uint64_t scrambled(uint64_t value) {
  value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 + 0x9E3779B97F4A7C15;
  value = (value ^ value >> 27) * 0x94D049BB133111EB;
  return value ^ value >> 31;
}

}  // namespace bdg
