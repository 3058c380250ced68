#include "base/error.h"

#include <array>
#include <cmath>
#include <cstdio>

#ifdef __EMSCRIPTEN__
#include <emscripten/em_js.h>

// `snprintf` would add 4 KB to what a page downloads.
EM_JS_DEPS(error, "$stringToUTF8");
EM_JS(int, writeNumber, (double value, char* out, size_t room),
      { return stringToUTF8(String(Number(value.toPrecision(15))), out, room); });
#else
static int writeNumber(double value, char* out, size_t room) { return std::snprintf(out, room, "%.15g", value); }
#endif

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
    std::array<char, 32> digits{};
    text_.append(digits.data(), static_cast<size_t>(writeNumber(value, digits.data(), digits.size())));
  }
}

void Message::append(std::string_view part) { text_ += part; }

void Message::append(const char* part) { text_ += part; }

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
