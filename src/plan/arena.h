#pragma once

#include <memory>
#include <span>
#include <vector>

namespace bdg::plan {

/// Memory for many small things that never move, and are freed all at once.
class Arena {
 public:
  template <class T>
  std::span<T> make(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= sizeof(Word));
    const size_t words = (count * sizeof(T) + sizeof(Word) - 1) / sizeof(Word);
    if (words > left_.size()) {
      const size_t size = std::max(words, kWordsInBlock);
      left_ = {blocks_.emplace_back(new Word[size]).get(), size};
      bytes_ += left_.size_bytes();
    }
    T* items = reinterpret_cast<T*>(left_.data());
    left_ = left_.subspan(words);
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

  [[nodiscard]] size_t bytes() const { return bytes_; }

 private:
  using Word = uint64_t;
  static constexpr size_t kWordsInBlock = 8192;

  std::vector<std::unique_ptr<Word[]>> blocks_;  // NOLINT(modernize-avoid-c-arrays): a vector would fill them.
  std::span<Word> left_;
  size_t bytes_ = 0;
};

}  // namespace bdg::plan
