#include "code/text_code.h"

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace bdg {
namespace {

constexpr std::string_view kDigits = "0123456789ABCDE";
constexpr std::string_view kRowLetters = "ABCDEFGHIJKLMNOPQRSTUV";
constexpr Int kColumnsPerSide = 30;

/// Into how many cells of `level` a cell of the level above splits, along each axis.
constexpr Int3 splitOf(int level) {
  const Int3& parent = stepOf(level - 1);
  const Int3& child = stepOf(level);
  return {parent.x / child.x, parent.y / child.y, parent.z / child.z};
}

/// Levels 3 and 6 write column and row as one digit, in Z order.
constexpr bool isZOrdered(int level) { return level == 3 || level == 6; }

/// Writes the digits of `Level` and those above it, from the back, and leaves the level-1 indexes in `away`.
/// The level is a template argument so that every division is by a constant.
template <int Level>
void writeDigits(glm::u32vec3& away, bool hasHeight, char* code) {
  if constexpr (Level > 1) {
    constexpr Int3 kSplit = splitOf(Level);
    const glm::u32vec3 digit = away % glm::u32vec3(kSplit);
    away /= glm::u32vec3(kSplit);
    char* out = code + codeLength(Level - 1, hasHeight);
    if constexpr (isZOrdered(Level)) {
      *out++ = kDigits[2 * digit.y + digit.x];
    } else {
      *out++ = kDigits[digit.x];
      *out++ = kDigits[digit.y];
    }
    if (hasHeight) *out = kDigits[digit.z];
    writeDigits<Level - 1>(away, hasHeight, code);
  }
}

constexpr auto kDigitWriters = []<int... Levels>(std::integer_sequence<int, Levels...>) {
  return std::array{&writeDigits<Levels>...};
}(std::make_integer_sequence<int, kFinestLevel + 1>());

char* writeTwoDecimals(Int value, char* out) {
  *out++ = kDigits[static_cast<size_t>(value) / 10];
  *out++ = kDigits[static_cast<size_t>(value) % 10];
  return out;
}

class CodeParser {
 public:
  explicit CodeParser(std::string_view text) : code_(text) {}

  Cell parse() {
    const bool hasHeight = code_.size() > 3 && code_[3] >= '0' && code_[3] <= '9';
    if (isPolarCap()) fail("polar-cap", "The code \"", shown(), "\" is in a polar cap. Codes end at 88°.");
    const int level = levelByLength(hasHeight);

    const bool south = next("NS", "N or S") == 1;
    const bool below = hasHeight && digit(2) == 1;
    const Int column = twoDecimals("column", 1, 2 * kColumnsPerSide) - 1 - kColumnsPerSide;
    Int3 away(mirrored(column), next(kRowLetters, "a letter from A to V"), 0);
    if (hasHeight) away.z = twoDecimals("layer", 0, splitOf(1).z - 1);

    for (int finer = 2; finer <= level; ++finer) {
      const Int3 split = splitOf(finer);
      away *= split;
      if (isZOrdered(finer)) {
        const Int both = digit(split.x * split.y);
        away += Int3(both % 2, both / 2, 0);
      } else {
        away.x += digit(split.x);
        away.y += digit(split.y);
      }
      if (hasHeight) away.z += heightDigit(split.z);
    }
    return {{column < 0 ? ~away.x : away.x, south ? ~away.y : away.y, below ? ~away.z : away.z}, level, hasHeight};
  }

 private:
  static char upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }

  [[nodiscard]] std::string_view shown() const { return code_.substr(0, 2 * kLongestCode); }

  [[noreturn]] void refuse(const auto&... reason) const {
    fail("invalid-code", "\"", shown(), "\" is not a BeiDou grid code: ", reason..., ".");
  }

  [[nodiscard]] bool isPolarCap() const {
    return code_.size() > 3 && (upper(code_[0]) == 'N' || upper(code_[0]) == 'S') &&
           (code_.substr(1, 3) == "000" || code_.substr(1, 4) == "1000");
  }

  [[nodiscard]] int levelByLength(bool hasHeight) const {
    for (int level = 1; level <= kFinestLevel; ++level) {
      if (codeLength(level, hasHeight) == code_.size()) return level;
    }
    refuse("no level has ", hasHeight ? "3D" : "2D", " codes of ", code_.size(), " characters");
  }

  Int next(std::string_view alphabet, const auto&... expected) {
    const size_t value = alphabet.find(upper(code_[at_++]));
    if (value == std::string_view::npos) refuse("character ", at_, " must be ", expected...);
    return static_cast<Int>(value);
  }

  Int digit(Int radix) {
    const std::string_view alphabet = kDigits.substr(0, static_cast<size_t>(radix));
    return next(alphabet, "from 0 to ", alphabet.back());
  }

  Int heightDigit(Int radix) {
    if (radix == 15 && upper(code_[at_]) == 'F') {
      refuse("character ", at_ + 1, " is the height digit F, which only the binary heights of annex C use");
    }
    return digit(radix);
  }

  Int twoDecimals(const char* name, Int least, Int most) {
    const Int tens = digit(10);
    const Int value = 10 * tens + digit(10);
    if (value < least || value > most) refuse("its ", name, " ", value, " is not from ", least, " to ", most);
    return value;
  }

  std::string_view code_;
  size_t at_ = 0;
};

}  // namespace

char* writeCode(const Cell& cell, char* out) {
  const Int3& step = stepOf(cell.level);
  const Int west = cell.index.x * step.x;
  const Int3 index = west >= -kHalfTurn && west < kHalfTurn ? cell.index : cell.wrapped().index;
  glm::u32vec3 away(mirrored(index.x), mirrored(index.y), mirrored(index.z));
  kDigitWriters[static_cast<size_t>(cell.level)](away, cell.hasHeight, out);

  char* head = out;
  *head++ = index.y < 0 ? 'S' : 'N';
  if (cell.hasHeight) *head++ = index.z < 0 ? '1' : '0';
  head = writeTwoDecimals(index.x < 0 ? kColumnsPerSide - away.x : kColumnsPerSide + 1 + away.x, head);
  *head++ = kRowLetters[away.y];
  if (cell.hasHeight) writeTwoDecimals(away.z, head);
  return out + codeLength(cell.level, cell.hasHeight);
}

std::string toCode(const Cell& cell) {
  std::string code(codeLength(cell.level, cell.hasHeight), ' ');
  writeCode(cell, code.data());
  return code;
}

Cell parseCode(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return CodeParser(text.substr(0, text.find_last_not_of(kSpaces) + 1)).parse();
}

}  // namespace bdg
