// Compiled for speed.
#include "code/text_code.h"

#include "code/code_reader.h"

namespace bdg {
namespace {

constexpr std::string_view kRowLetters = "ABCDEFGHIJKLMNOPQRSTUV";

class CodeParser {
 public:
  CodeParser(std::string_view text, HeightDigits heightDigits)
      : in_(text, "a BeiDou grid code"), heightDigits_(heightDigits) {}

  Cell parse() {
    if (in_.peek() == 'G') in_.refuse("it starts as a GeoSOT code does, which fromGeoSOT reads");
    if (isPolarCap()) in_.refusePolarCap();
    const bool hasHeight = in_.peek(3) >= '0' && in_.peek(3) <= '9';
    const int level = levelByLength(hasHeight);

    const bool south = in_.skip('S');
    if (!south) in_.letter('N', 'N', "N or S");
    const bool below = hasHeight && in_.digit(2) == 1;
    const Int column = twoDecimals("column", 1, 2 * kColumnsPerSide) - 1 - kColumnsPerSide;
    Int3 away(mirrored(column), in_.letter(kRowLetters.front(), kRowLetters.back(), "a letter from A to V"), 0);
    if (hasHeight) away.z = twoDecimals("layer", 0, splitOf(1).z - 1);

    forEachLevelDownward([&](auto finer) {
      if (finer > level) return;
      const Int3 radix(splitOf(finer).x, splitOf(finer).y, heightRadix(finer, heightDigits_));
      away *= radix;
      if (isZOrdered(finer)) {
        const Int both = in_.digit(radix.x * radix.y);
        away += Int3(both % 2, both / 2, 0);
      } else {
        away.x += in_.digit(radix.x);
        away.y += in_.digit(radix.y);
      }
      if (hasHeight) away.z += heightDigit(radix.z);
    });
    return {intoOctant(away, {column < 0, south, below}), level, hasHeight};
  }

 private:
  /// A cap is N000 or S000. In 3D, the flag for below the ellipsoid may come before the zeros.
  [[nodiscard]] bool isPolarCap() const {
    const size_t zeros = in_.peek(1) == '1' ? 2 : 1;
    return (in_.peek() == 'N' || in_.peek() == 'S') && in_.peek(zeros) == '0' && in_.peek(zeros + 1) == '0' &&
           in_.peek(zeros + 2) == '0';
  }

  [[nodiscard]] int levelByLength(bool hasHeight) const {
    for (int level = 1; level <= kFinestLevel; ++level) {
      if (codeLength(level, hasHeight) == in_.size()) return level;
    }
    in_.refuse("no level has ", hasHeight ? "3D" : "2D", " codes of ", in_.size(), " characters");
  }

  [[gnu::always_inline]] Int heightDigit(Int radix) {
    if (radix == 15 && in_.skip('F')) refuseAnnexC();
    return in_.digit(radix);
  }

  [[noreturn, gnu::noinline]] void refuseAnnexC() const {
    in_.refuse("character ", in_.position(),
               " is the height digit F, which only the binary heights of annex C use. Convert it with fromAnnexC");
  }

  [[gnu::always_inline]] Int twoDecimals(const char* name, Int least, Int most) {
    const Int tens = in_.digit(10);
    const Int value = 10 * tens + in_.digit(10);
    if (value < least || value > most) in_.refuse("its ", name, " ", value, " is not from ", least, " to ", most);
    return value;
  }

  CodeReader in_;
  HeightDigits heightDigits_;
};

}  // namespace

char* writeCode(const Cell& cell, char* out) {
  const Int3 index = cell.wrapped().index;
  glm::u32vec3 away = awayFromOrigin(index);
  forEachLevelUpward([&](auto level) {
    if (level > cell.level) return;
    constexpr glm::u32vec3 kSplit(splitOf(level));
    const glm::u32vec3 digit = away % kSplit;
    away /= kSplit;
    char* next = out + codeLength(level - 1, cell.hasHeight);
    if (isZOrdered(level)) {
      *next++ = kDigits[2 * digit.y + digit.x];
    } else {
      *next++ = kDigits[digit.x];
      *next++ = kDigits[digit.y];
    }
    if (cell.hasHeight) *next = kDigits[digit.z];
  });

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

Cell parseCode(std::string_view text) { return parseDigits(text, HeightDigits::kMixedRadix); }

Cell parseDigits(std::string_view text, HeightDigits heightDigits) { return CodeParser(text, heightDigits).parse(); }

}  // namespace bdg
