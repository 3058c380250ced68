#include "code/code_reader.h"

#include <algorithm>

namespace bdg {
namespace {

/// What comes along with a code that is copied from a page, a spreadsheet or the top of a file.
constexpr auto kSpaces = std::to_array<std::string_view>({
    " ",
    "\t",
    "\r",
    "\n",
    "\u00A0",  // no-break space
    "\u200B",  // zero-width space
    "\u202F",  // narrow no-break space
    "\u3000",  // ideographic space
    "\uFEFF",  // byte order mark
});

bool isAscii(char c) { return static_cast<unsigned char>(c) < 0x80; }
bool continuesUtf8(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

}  // namespace

std::string_view CodeReader::trimmed(std::string_view text) {
  while (!text.empty() && !(isVisibleAscii(text.front()) && isVisibleAscii(text.back()))) {
    const size_t before = text.size();
    for (const std::string_view space : kSpaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
    if (text.size() == before) break;
  }
  return text;
}

std::string inQuotes(std::string_view text) {
  constexpr size_t kMostBytes = 64;
  size_t length = std::min(text.size(), kMostBytes);
  while (length > 0 && length < text.size() && continuesUtf8(text[length])) --length;

  std::string shown = "\"";
  // A NUL would end the message, and a line break would split it.
  for (const char c : text.substr(0, length)) shown += isAscii(c) && c < ' ' ? '?' : c;
  return shown + (length < text.size() ? "…\"" : "\"");
}

/// Full-width letters look right to the eye. With them ruled out, every other message can count bytes as characters.
void CodeReader::checkAscii() const {
  const auto foreign = std::ranges::find_if_not(code_, isAscii);
  if (foreign == code_.end()) return;
  fail("invalid-code", Unsaid{"value", code_}, inQuotes(code_), " is not ", kind_, ": character ",
       Named{"column", foreign - code_.begin() + 1}, " is not an ASCII letter or digit.");
}

void CodeReader::refuseDigit(Int radix) const {
  refuse("character ", Named{"column", at_}, " must be from 0 to ", kDigits[static_cast<size_t>(radix - 1)]);
}

void CodeReader::refusePolarCap() const {
  fail("polar-cap", Unsaid{"value", code_}, "The code ", inQuotes(code_),
       " is in a polar cap. Codes end at 88° north and south.");
}

}  // namespace bdg
