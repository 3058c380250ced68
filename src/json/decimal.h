#pragma once

#include <array>
#include <cstdint>

namespace bdg {

inline constexpr std::array kPowersOfTen{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                         1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

/// Reads a JSON number of up to 15 digits with no exponent, and returns its end, or else null. It is the quotient of
/// two exact doubles, and so is rounded rightly (Clinger, "How to Read Floating Point Numbers Accurately", 1990).
[[gnu::always_inline]] inline const char* readShortDecimal(const char* at, double& value, uint32_t& decimals) {
  uint64_t digits = 0;
  const auto readDigits = [&] {
    const char* first = at;
    for (uint32_t digit = 0; (digit = static_cast<uint32_t>(*at - '0')) < 10; ++at) digits = 10 * digits + digit;
    return static_cast<uint32_t>(at - first);
  };
  const bool isNegative = *at == '-';
  at += isNegative ? 1 : 0;
  const bool startsWithZero = *at == '0';
  const uint32_t whole = readDigits();
  decimals = 0;
  if (*at == '.') {
    ++at;
    decimals = readDigits();
    if (decimals == 0) return nullptr;
  }
  if (whole == 0 || (startsWithZero && whole > 1) || whole + decimals > 15 || (*at | 0x20) == 'e') return nullptr;
  value = static_cast<double>(static_cast<int64_t>(digits)) / kPowersOfTen[decimals];
  if (isNegative) value = -value;
  return at;
}

}  // namespace bdg
