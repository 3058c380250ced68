#pragma once

#include <string_view>

namespace bdg {

/// A place in JSON text. At least `kPadding` NULs follow the text, so nothing has to watch for its end.
struct Cursor {
  static constexpr size_t kPadding = 16;

  const char* at;

  /// Skips any spaces.
  [[gnu::always_inline]] char peek() {
    while (*at <= ' ' && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) ++at;
    return *at;
  }

  /// Each of these goes past it, if it comes next.
  [[gnu::always_inline]] bool take(char character) { return (*at == character || peek() == character) && (++at, true); }
  [[gnu::always_inline]] bool take(std::string_view token) {
    peek();
    int difference = 0;
    for (size_t i = 0; i < token.size(); ++i) difference |= at[i] ^ token[i];
    return difference == 0 && (at += token.size(), true);
  }
};

}  // namespace bdg
