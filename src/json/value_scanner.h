#pragma once

#include <memory>

#include "json/coordinate_reader.h"
#include "json/scanner.h"

namespace bdg {

/// Checks JSON values with RapidJSON, and copies their text into a scan, but for their coordinates.
class ValueScanner {
 public:
  /// What a value is to the file.
  enum class Place : uint8_t {
    Root,     ///< It stops where a list of features starts.
    Feature,  ///< Or a whole document.
    Member,   ///< Of a feature, and not its geometry.
  };

  struct Result {
    ScanOutcome outcome;  ///< `More` is for the start of the list.
    size_t at;            ///< The end of the value, or where it stopped.
  };

  /// `Cursor::kPadding` NULs follow the piece.
  ValueScanner(std::string_view piece, Scan& scan);
  ~ValueScanner();

  /// Unless it is `Done`, the scan is left as it was.
  Result scan(size_t from, Place place);

  CoordinateReader coordinates;

 private:
  struct Parsers;

  const char* parseNumber(const char* at, double& value);

  std::string_view piece_;
  Scan& scan_;
  std::string repaired_;
  std::unique_ptr<Parsers> parsers_;
};

}  // namespace bdg
