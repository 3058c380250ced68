#pragma once

// Messages between two instances of the same module. They are never stored, so values travel as they lie in memory.

#include <cassert>
#include <cstddef>
#include <cstring>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace bdg {

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

class ByteWriter {
 public:
  void write(const Plain auto& value) { append(std::as_bytes(std::span(&value, 1))); }

  template <Plain T>
  void write(const std::vector<T>& values) {
    write(values.size());
    append(std::as_bytes(std::span(values)));
  }

  void write(const std::string& text) {
    write(text.size());
    append(std::as_bytes(std::span(text)));
  }

  [[nodiscard]] std::span<const std::byte> bytes() const { return std::as_bytes(std::span(bytes_)); }

  /// Without their number.
  void append(std::span<const std::byte> more) {
    bytes_.append(reinterpret_cast<const char*>(more.data()), more.size());
  }

 private:
  std::string bytes_;  ///< It copies in bulk, which a vector that is compiled for size does not.
};

class ByteReader {
 public:
  explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  template <Plain T>
  T read() {
    T value;
    take(std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }

  template <Plain T>
  std::vector<T> readVector() {
    std::vector<T> values(read<size_t>());
    take(std::as_writable_bytes(std::span(values)));
    return values;
  }

  std::string readString() {
    std::string text(read<size_t>(), '\0');
    take(std::as_writable_bytes(std::span(text)));
    return text;
  }

  [[nodiscard]] std::span<const std::byte> rest() const { return rest_; }

  void take(std::span<std::byte> into) {
    assert(into.size() <= rest_.size());
    if (!into.empty()) std::memcpy(into.data(), rest_.data(), into.size());
    rest_ = rest_.subspan(into.size());
  }

 private:
  std::span<const std::byte> rest_;
};

}  // namespace bdg
