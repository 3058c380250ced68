#pragma once

#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace bdg {

/// A refusal of the caller's input. It reaches JavaScript as a `GridError` with the same code.
class Error : public std::runtime_error {
 public:
  Error(const char* code, const std::string& message) : std::runtime_error(message), code_(code) {}
  [[nodiscard]] const char* code() const { return code_; }

 private:
  const char* code_;
};

namespace detail {
void append(std::string& text, double value);
inline void append(std::string& text, std::string_view part) { text += part; }
inline void append(std::string& text, char part) { text += part; }
void append(std::string& text, std::integral auto value) { append(text, static_cast<double>(value)); }
}  // namespace detail

/// Throws an `Error` whose message is `parts` in a row. Numbers are written as JavaScript writes them.
[[noreturn]] void fail(const char* code, const auto&... parts) {
  std::string message;
  (detail::append(message, parts), ...);
  throw Error(code, message);
}

}  // namespace bdg
