#pragma once

// No exception ever unwinds into JavaScript, which would leak the C++ stack. Each bound function is wrapped in
// `guarded`, which leaves a refusal on the module; web/runtime/module.ts throws that as a GridError after the call.

#include <emscripten/bind.h>

#include <functional>
#include <string>

#include "base/error.h"

namespace bdg {

class ViewBinding;

/// The arguments of its `GridError`.
emscripten::val toRefusal(const Error& error);

/// Frees every view's cache, and the pool. Returns whether that came to anything.
bool freeCaches();

/// While the main thread works on a view or on the caches, an allocation that fails may not free them.
class CachesInUse {
 public:
  CachesInUse() { isSo = true; }
  CachesInUse(const CachesInUse&) = delete;
  CachesInUse& operator=(const CachesInUse&) = delete;
  ~CachesInUse() { isSo = false; }

  static inline bool isSo = false;
};

namespace detail {

/// How a value crosses to and from JavaScript.
template <class T>
struct Wire {
  using Type = T;
  static T&& in(std::remove_reference_t<T>& value) { return static_cast<T&&>(value); }
};

/// Embind would copy a string outside the guard, to wherever `malloc` pointed: with no memory left, to address 0.
template <>
struct Wire<const std::string&> {
  using Type = const emscripten::val&;
  static std::string in(const emscripten::val& text);
};

template <class T>
using WireResult = std::conditional_t<std::is_same_v<T, std::string>, emscripten::val, T>;

template <auto Function, class Result, class... Arguments>
WireResult<Result> call(std::remove_reference_t<typename Wire<Arguments>::Type>&... arguments) {
  if constexpr (std::is_same_v<Result, std::string>) {
    return emscripten::val::u8string(std::invoke(Function, Wire<Arguments>::in(arguments)...).c_str());
  } else {
    return std::invoke(Function, Wire<Arguments>::in(arguments)...);
  }
}

/// Refuses for the exception in hand, unless that is for want of memory, `mayRetry`, and the caches gave some.
bool shouldRetry(bool mayRetry);

template <auto Function, class Result, class... Arguments>
WireResult<Result> guard(typename Wire<Arguments>::Type... arguments) {
  constexpr bool kIsOnView = (std::is_same_v<std::remove_cvref_t<Arguments>, ViewBinding> || ...);
  for (bool isFirstTry = true;; isFirstTry = false) {
    try {
      [[maybe_unused]] const std::conditional_t<kIsOnView, CachesInUse, bool> inUse{};
      return call<Function, Result, Arguments...>(arguments...);
    } catch (...) {
      if (!shouldRetry(kIsOnView && isFirstTry)) return WireResult<Result>();
    }
  }
}

template <auto Function, class Result, class... Arguments>
consteval auto guardFor(Result (* /*function*/)(Arguments...)) {
  return &guard<Function, Result, Arguments...>;
}
template <auto Method, class Result, class Class, class... Arguments>
consteval auto guardFor(Result (Class::* /*method*/)(Arguments...)) {
  return &guard<Method, Result, Class&, Arguments...>;
}
template <auto Method, class Result, class Class, class... Arguments>
consteval auto guardFor(Result (Class::* /*method*/)(Arguments...) const) {
  return &guard<Method, Result, const Class&, Arguments...>;
}

}  // namespace detail

/// A function or method, made fit for Embind. Objects are returned in a `std::unique_ptr`, so that a refusal makes
/// none. Strings are taken as `const std::string&`, and those returned hold no NUL.
///
/// When memory runs out, the allocation itself frees the caches and goes on: to call a stream or a counter again
/// would lose what it had in hand, so web/ deletes one that has been refused. Only a view's functions are called again,
/// since they are using the caches.
template <auto Function>
inline constexpr auto guarded = detail::guardFor<Function>(Function);

}  // namespace bdg
