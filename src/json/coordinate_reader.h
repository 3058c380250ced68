#pragma once

#include <functional>

#include "json/cursor.h"
#include "json/scanner.h"

namespace bdg {

/// Packs a value of `coordinates`, if that is nothing but lists of positions. Most of a file's bytes go through this
/// loop, which is several times as fast as a parser that has to expect any value.
class CoordinateReader {
 public:
  /// Reads any number that is not a short decimal, and returns its end, or else null.
  using NumberParser = std::function<const char*(const char* at, double& value)>;

  /// How far a value has been packed.
  struct Progress {
    const char* at = nullptr;  ///< The next number, or the end of the value.
    uint32_t depth = 0, positions = 0;
    RunStart next = RunStart::Part;
  };

  /// `text` is where offsets count from.
  CoordinateReader(const char* text, Scan& out, NumberParser parser)
      : text_(text), out_(out), parser_(std::move(parser)) {}

  /// Returns its depth, once it has become the last of the shapes. Else 0, with the cursor where it gave up.
  uint32_t read(Cursor& cursor);

  /// Only adds its runs, from its start or from `progress`. Returns whether it came to the end of the value.
  bool readRuns(Cursor& cursor, Progress& progress);

  /// Where the last value that it gave up on starts, and where it gave up.
  const char *failedFrom = nullptr, *failedAt = nullptr;

 private:
  const char* text_;
  Scan& out_;
  NumberParser parser_;
};

}  // namespace bdg
