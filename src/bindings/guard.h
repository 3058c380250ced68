#pragma once

// No exception ever unwinds into JavaScript, which would leak the C++ stack. Each bound function is wrapped in
// `guarded`, which leaves a refusal on the module; web/core/core.ts throws that as a GridError after the call.

#include <emscripten/bind.h>

#include <functional>
#include <new>

#include "base/error.h"

namespace bdg {

void refuse(const char* code, const char* message);

/// Frees every view's cache, and the pool. Returns whether that came to anything.
bool freeCaches();

namespace detail {

template <auto Function, class Result, class... Arguments>
Result guard(Arguments... arguments) {
  for (bool isFirstTry = true;; isFirstTry = false) {
    try {
      return std::invoke(Function, arguments...);
    } catch (const Error& error) {
      refuse(error.code(), error.what());
    } catch (const std::bad_alloc&) {
      if (isFirstTry && freeCaches()) continue;
      refuse("out-of-memory", "There is not enough memory for this. Remove some zones, or ask for less at a time.");
    } catch (const std::length_error&) {
      refuse("too-large", "The input or its result is too large to hold in memory.");
    }
    return Result();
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

/// A function or method, made fit for Embind. When memory runs out it is called again, once the caches are freed.
/// Objects are returned in a `std::unique_ptr`, so that a refusal makes none.
template <auto Function>
inline constexpr auto guarded = detail::guardFor<Function>(Function);

}  // namespace bdg
