#pragma once

// Plain JavaScript values, in and out.

#include <emscripten/val.h>

#include <span>
#include <string>
#include <vector>

#include "code/cell.h"

namespace bdg {

using emscripten::val;

/// From a typed array, or an array of numbers.
template <class T>
std::vector<T> toVector(const val& array) {
  return emscripten::convertJSArrayToNumberVector<T>(array);
}

/// A typed array on the module's memory. JavaScript reads it before the next call.
template <class T>
val viewOf(std::span<const T> values) {
  return val(emscripten::typed_memory_view(values.size(), values.data()));
}

/// A typed array of JavaScript's own.
template <class T>
val copyOf(const std::vector<T>& values) {
  return viewOf(std::span(values)).template call<val>("slice");
}

/// Many codes travel as one string, with a NUL after each.
void forEachCode(std::string_view codes, auto&& visit) {
  for (size_t end = 0; (end = codes.find('\0')) != std::string_view::npos; codes.remove_prefix(end + 1)) {
    visit(codes.substr(0, end));
  }
}

std::vector<Cell> parseCodes(std::string_view codes);

/// As bytes, with a line break after each.
val joinCodes(std::span<const Cell> cells);

/// The `Cell` of the public API.
val describe(const Cell& cell);

}  // namespace bdg
