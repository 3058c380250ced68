#pragma once

#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "base/error.h"
#include "code/lattice.h"

namespace bdg::test {

/// Seeded, and the same with every standard library, which the distributions of <random> are not.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  double real(double low, double high) { return low + (high - low) * std::ldexp(engine_() >> 11, -53); }
  /// Both ends are included.
  Int integer(Int low, Int high) { return low + static_cast<Int>(engine_() % static_cast<uint64_t>(high - low + 1)); }
  bool chance(double probability) { return real(0, 1) < probability; }

  template <class T>
  T among(std::initializer_list<T> choices) {
    return choices.begin()[integer(0, static_cast<Int>(choices.size()) - 1)];
  }

 private:
  std::mt19937_64 engine_;
};

/// The rows of a file in wasm-tests/fixtures, without the header. Tests run in the repository's root.
inline std::vector<std::vector<std::string>> readCsv(const std::string& name) {
  std::ifstream file("wasm-tests/fixtures/" + name);
  std::vector<std::vector<std::string>> rows;
  std::string line;
  std::getline(file, line);
  while (std::getline(file, line)) {
    std::istringstream fields(line + ',');
    rows.emplace_back();
    for (std::string field; std::getline(fields, field, ',');) rows.back().push_back(field);
  }
  return rows;
}

/// The code of the `Error` that `action` throws, or "none".
std::string refusalOf(auto&& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.code();
  }
  return "none";
}

}  // namespace bdg::test
