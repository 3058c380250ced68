#pragma once

#include <functional>

#include "json/compact_shapes.h"
#include "json/cursor.h"

namespace bdg {

/// Packs a value of `coordinates`, if that is nothing but lists of positions. Most of a file's bytes go through this
/// loop, which is several times as fast as a parser that has to expect any value.
class CoordinateReader {
 public:
  /// Reads any number that is not a short decimal, and returns its end, or else null.
  using NumberParser = std::function<const char*(const char* at, double& value)>;

  CoordinateReader(CompactShapes& out, NumberParser parser) : out_(out), parser_(std::move(parser)) {}

  /// Returns its depth, once it has become the last of the shapes. Else 0, with the cursor where it gave up.
  uint32_t read(Cursor& cursor);

 private:
  bool readLists(Cursor& cursor, uint32_t depth, uint32_t& positions);

  CompactShapes& out_;
  NumberParser parser_;
};

}  // namespace bdg
