// Compiled for speed.
#include "code/code_list.h"

#include <cstring>

#include "code/code_reader.h"

namespace bdg {
namespace {

/// The start of a code, as far as its level-1 cell. The codes of a list mostly share it, and the rest of each is then
/// only its rank among siblings at each level.
class Head {
 public:
  Head() = default;
  /// `text` starts with the code of `key`, and has 8 bytes at least.
  Head(CellKey key, std::string_view text)
      : root_(key.ancestor(1)),
        length_(codeLength(1, key.hasHeight())),
        mask_(~(~uint64_t{0} << 8 * length_)),
        letters_(wordOf(text) & mask_) {}

  [[nodiscard]] bool holds(CellKey key) const { return key.ancestor(1) == root_; }

  /// Reads a code with this head and a NUL after it, and returns the NUL's place. For any other text it returns null.
  /// `text` has `kBytesForCode` bytes at least.
  const char* read(std::string_view text, CellKey& key) const {
    if ((wordOf(text) & mask_) != letters_) return nullptr;
    const char* at = &text[length_];
    CellKey found = root_;
    bool isValid = true;
    const auto digit = [&](Int radix) {
      const uint32_t value = CodeReader::valueOf(*at++);
      isValid &= value < radix;
      return value;
    };
    forEachLevelDownward([&](auto level) {
      if (*at == '\0') return;
      constexpr glm::u32vec3 kSplit(splitOf(level));
      uint32_t rank = digit(isZOrdered(level) ? kSplit.x * kSplit.y : kSplit.x);
      if (!isZOrdered(level)) rank = rank * kSplit.y + digit(kSplit.y);
      if (root_.hasHeight()) rank = rank * kSplit.z + digit(kSplit.z);
      found = found.childAt(level, rank);
    });
    key = found;
    return isValid && *at == '\0' ? at : nullptr;
  }

  /// It `holds` the key.
  char* write(CellKey key, char* out) const {
    std::memcpy(out, &letters_, sizeof letters_);
    out += length_;
    forEachLevelDownward([&](auto level) {
      if (level > key.level()) return;
      constexpr glm::u32vec3 kSplit(splitOf(level));
      const uint32_t rank = key.rankAt(level);
      const uint32_t column = key.hasHeight() ? rank / kSplit.z : rank;
      *out++ = kDigits[isZOrdered(level) ? column : column / kSplit.y];
      if (!isZOrdered(level)) *out++ = kDigits[column % kSplit.y];
      if (key.hasHeight()) *out++ = kDigits[rank % kSplit.z];
    });
    return out;
  }

 private:
  static uint64_t wordOf(std::string_view text) {
    static_assert(std::endian::native == std::endian::little);
    uint64_t word = 0;
    std::memcpy(&word, text.data(), sizeof word);
    return word;
  }

  CellKey root_;
  size_t length_ = 0;
  uint64_t mask_ = 0, letters_ = 1;  ///< At first, no text matches.
};

char* withLength(char* start, char* end) {
  *start = static_cast<char>(end - start - 1);
  return end;
}

}  // namespace

void readCodes(std::string_view text, size_t firstIndex, std::span<CellKey> keys) {
  Head head;
  for (size_t i = 0; i < keys.size(); ++i) {
    // If a code holds a NUL itself, the last takes what is left over, and is refused.
    const bool isLast = i + 1 == keys.size();
    const bool hasRoom = !isLast && text.size() >= kBytesForCode;
    if (const char* end = hasRoom ? head.read(text, keys[i]) : nullptr) {
      text.remove_prefix(end + 1 - text.data());
      continue;
    }
    const std::string_view code = text.substr(0, isLast ? text.size() : text.find('\0'));
    naming("Code", firstIndex + i, [&] { keys[i] = CellKey(parseCode(code)); });
    if (hasRoom && code.size() == codeLength(keys[i].level(), keys[i].hasHeight())) head = Head(keys[i], text);
    text.remove_prefix(std::min(code.size() + 1, text.size()));
  }
}

char* writeCodes(std::span<const CellKey> keys, char* out) {
  Head head;
  for (const CellKey key : keys) {
    if (!head.holds(key)) {
      writeCode(key.ancestor(1).cell(), out);
      head = Head(key, {out, kBytesForCode});
    }
    out = withLength(out, head.write(key, out + 1));
  }
  return out;
}

char* writeCodesAt(std::span<const double> coordinates, size_t dimensions, int level, size_t firstIndex, char* out) {
  const bool hasHeight = dimensions == 3;
  for (size_t i = 0; i < coordinates.size() / dimensions; ++i) {
    const double* at = &coordinates[i * dimensions];
    naming("Position", firstIndex + i, [&] {
      out = withLength(out, writeCode(cellAt({at[0], at[1], hasHeight ? at[2] : 0}, level, hasHeight), out + 1));
    });
  }
  return out;
}

}  // namespace bdg
