#include "base/error.h"

#include <array>
#include <cmath>
#include <cstdio>

namespace bdg {

Error::Error(const char* code, const std::string& message, Details details)
    : std::runtime_error(message), code_(code), details_(std::move(details)) {}

namespace detail {

Message::Message() = default;
Message::~Message() = default;

void Message::append(double value) {
  if (std::isnan(value)) {
    text_ += "NaN";
  } else if (std::isinf(value)) {
    text_ += value < 0 ? "-Infinity" : "Infinity";
  } else {
    // std::format would double the size of the module.
    std::array<char, 32> digits{};
    text_.append(digits.data(), static_cast<size_t>(std::snprintf(digits.data(), digits.size(), "%.15g", value)));
  }
}

void Message::append(std::string_view part) { text_ += part; }

void Message::append(const Error& cause) {
  text_ += cause.what();
  for (const Error::Detail& each : cause.details()) details_.push_back(each);
}

void Message::note(const char* name, double value) { details_.push_back({name, true, value, {}}); }

void Message::note(const char* name, std::string_view value) {
  details_.push_back({name, false, 0, std::string(value)});
}

void Message::raise(const char* code) { throw Error(code, text_, std::move(details_)); }

}  // namespace detail
}  // namespace bdg
