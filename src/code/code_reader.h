#pragma once

#include <string>
#include <string_view>

#include "base/error.h"
#include "code/digits.h"

namespace bdg {

/// A caller's text, fit for a message however long it is.
std::string inQuotes(std::string_view text);

/// Does something with one item of a list, and starts a refusal as in "Code 12: ".
void naming(const char* item, size_t index, auto&& action) {
  try {
    action();
  } catch (const Error& error) {
    fail(error.code(), item, " ", Named{"index", index}, ": ", error);
  }
}

/// Reads a code from left to right, in either letter case, and words its refusals.
class CodeReader {
 public:
  /// Drops the spaces around `text`. `kind` is as in "a GeoSOT code".
  CodeReader(std::string_view text, const char* kind)
      : code_(!text.empty() && isVisibleAscii(text.front()) && isVisibleAscii(text.back()) ? text : trimmed(text)),
        kind_(kind) {}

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

  /// Reads a letter, and returns how far it is from `first`. `expected` describes the choice, for a refusal.
  int letter(char first, char last, const char* expected) {
    const char c = peek();
    ++at_;
    if (c < first || c > last) refuse("character ", Named{"column", at_}, " must be ", expected);
    return c - first;
  }

  /// Of a hexadecimal digit, and 16 for any other character.
  static uint8_t valueOf(char c) { return kDigitValues[static_cast<uint8_t>(c)]; }

  /// Reads one of the first `radix` hexadecimal digits.
  [[gnu::always_inline]] int digit(Int radix) {
    const int value = valueOf(done() ? '\0' : code_[at_]);
    ++at_;
    if (value >= radix) refuseDigit(radix);
    return value;
  }

  [[noreturn, gnu::noinline]] void refuse(const auto&... reason) const {
    checkAscii();
    fail("invalid-code", Unsaid{"value", code_}, inQuotes(code_), " is not ", kind_, ": ", reason..., ".");
  }
  [[noreturn]] void refusePolarCap() const;

 private:
  static constexpr auto kDigitValues = [] {
    std::array<uint8_t, 256> values{};
    values.fill(kDigits.size());
    for (size_t value = 0; value < kDigits.size(); ++value) {
      values[kDigits[value]] = values[kDigits[value] | ('a' - 'A')] = static_cast<uint8_t>(value);
    }
    return values;
  }();

  static bool isVisibleAscii(char c) { return c > ' ' && c <= '~'; }
  static std::string_view trimmed(std::string_view text);

  void checkAscii() const;
  [[noreturn]] void refuseDigit(Int radix) const;

  std::string_view code_;
  const char* kind_;
  size_t at_ = 0;
};

}  // namespace bdg
