#pragma once

#include <string>
#include <string_view>

#include "base/error.h"
#include "code/digits.h"

namespace bdg {

/// A caller's text, fit for a message however long it is.
std::string inQuotes(std::string_view text);

/// Reads a code from left to right, in either letter case, and words its refusals.
class CodeReader {
 public:
  /// Drops the spaces around `text`, and refuses it unless the rest is ASCII. `kind` is as in "a GeoSOT code".
  CodeReader(std::string_view text, const char* kind);

  [[nodiscard]] size_t size() const { return code_.size(); }
  /// How many characters have been read.
  [[nodiscard]] size_t position() const { return at_; }
  [[nodiscard]] bool done() const { return at_ >= code_.size(); }

  /// In upper case. Past the end it is NUL, which no alphabet holds.
  [[nodiscard]] char peek(size_t ahead = 0) const {
    const char c = at_ + ahead < code_.size() ? code_[at_ + ahead] : '\0';
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  }

  /// Reads the next character if it is `c`, and says whether it was.
  bool skip(char c) {
    if (peek() != c) return false;
    ++at_;
    return true;
  }

  /// Reads a character, and returns its place in `alphabet`. `expected` describes the alphabet, for a refusal.
  int next(std::string_view alphabet, const auto&... expected) {
    const size_t value = alphabet.find(peek());
    ++at_;
    if (value == std::string_view::npos) refuse("character ", at_, " must be ", expected...);
    return static_cast<int>(value);
  }

  /// Reads one of the first `radix` hexadecimal digits.
  int digit(Int radix) {
    const char c = peek();
    ++at_;
    // Searching an alphabet would take most of a parser's time.
    const int value = c >= 'A' ? c - 'A' + 10 : c <= '9' ? c - '0' : -1;
    if (value < 0 || value >= radix) {
      refuse("character ", at_, " must be from 0 to ", kDigits[static_cast<size_t>(radix - 1)]);
    }
    return value;
  }

  [[noreturn]] void refuse(const auto&... reason) const {
    fail("invalid-code", inQuotes(code_), " is not ", kind_, ": ", reason..., ".");
  }
  [[noreturn]] void refusePolarCap() const;

 private:
  std::string_view code_;
  const char* kind_;
  size_t at_ = 0;
};

}  // namespace bdg
