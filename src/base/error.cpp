#include "base/error.h"

#include <array>
#include <cmath>
#include <cstdio>

namespace bdg::detail {

void append(std::string& text, double value) {
  if (std::isnan(value)) {
    text += "NaN";
  } else if (std::isinf(value)) {
    text += value < 0 ? "-Infinity" : "Infinity";
  } else {
    // std::format would double the size of the module.
    std::array<char, 32> digits{};
    text.append(digits.data(), static_cast<size_t>(std::snprintf(digits.data(), digits.size(), "%.15g", value)));
  }
}

}  // namespace bdg::detail
