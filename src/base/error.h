#pragma once

#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace bdg {

/// A refusal of the caller's input. It reaches JavaScript as a `GridError` with the same code and details.
class Error : public std::runtime_error {
 public:
  /// A value of the message. It is its `text`, unless it has a `number`.
  struct Detail {
    const char* name;
    bool hasNumber;
    double number;
    std::string text;
  };
  using Details = std::vector<Detail>;

  Error(const char* code, const std::string& message, Details details);
  [[nodiscard]] const char* code() const { return code_; }
  [[nodiscard]] const Details& details() const { return details_; }

 private:
  const char* code_;
  Details details_;
};

/// A part of a message that is also one of its details, as in `Named{"limit", kMostVertices}`.
template <class Value>
struct Named {
  const char* name;
  Value value;
};

/// A detail that the message does not spell out in the same form, as in `Unsaid{"problem", "no-area"}`.
template <class Value>
struct Unsaid {
  const char* name;
  Value value;
};

namespace detail {

class Message {
 public:
  Message();
  Message(const Message&) = delete;
  Message& operator=(const Message&) = delete;
  ~Message();

  void append(double value);
  void append(std::string_view part);
  void append(const char* part);
  void append(char part) { append(std::string_view(&part, 1)); }
  void append(std::integral auto value) { append(static_cast<double>(value)); }
  void append(const Error& cause);
  template <class Value>
  [[gnu::noinline]] void append(const Named<Value>& part) {
    append(part.value);
    note(part.name, part.value);
  }
  template <class Value>
  [[gnu::noinline]] void append(const Unsaid<Value>& part) {
    note(part.name, part.value);
  }

  [[noreturn]] void raise(const char* code);

 private:
  void note(const char* name, double value);
  void note(const char* name, std::string_view value);
  void note(const char* name, std::integral auto value) { note(name, static_cast<double>(value)); }

  std::string text_;
  Error::Details details_;
};

}  // namespace detail

/// Throws an `Error` whose message is `parts` in a row. Numbers are written as JavaScript writes them. An `Error` among
/// the parts brings its message and its details.
[[noreturn, gnu::cold]] void fail(const char* code, const auto&... parts) {
  detail::Message message;
  (message.append(parts), ...);
  message.raise(code);
}

}  // namespace bdg
