#pragma once
// Takes the coordinates out of a JSON zone file. They are nearly all of it, and JavaScript would make an array of
// each position. What is left is small, and goes to `JSON.parse`: only web/formats knows what any of that means.

#include <string>

#include "json/compact_shapes.h"

namespace bdg {

/// A scan keeps no state, so a file can go to any workers a piece at a time.
// Shared with web/.
enum class ScanKind : uint8_t {
  ToList,       ///< As `Whole`, but if the root has a list of features, it only finds where that starts.
  Features,     ///< From there, or from the end of such a scan: as many whole features as the piece holds.
  Whole,        ///< A whole document.
  Coordinates,  ///< Some of one long value of `coordinates`, as runs. It is `Broken` unless it is lists of positions.
};

// Shared with web/.
enum class ScanOutcome : uint8_t {
  More,    ///< Go on from `end`. If that is 0, the piece was too short for any progress.
  Done,    ///< The list has ended with the bracket at `end`, or the document has ended.
  Broken,  ///< The text is not JSON from `end` on.
  TooDeep,
  TooLarge,  ///< One feature, or a document, has more than `kMostJsonValues`.
};

// Shared with web/.
inline constexpr uint32_t kDeepestJson = 200;

/// Of the lists and objects that are left in the text, each of which costs JavaScript some 50 bytes.
// Shared with web/.
inline constexpr uint32_t kMostJsonValues = 2'000'000;

struct ScanRequest {
  ScanKind kind = ScanKind::Whole;
  bool isFirst = true;  ///< No feature comes before the piece.
  bool isLast = true;   ///< The file ends with it.
  /// For `Coordinates`: those of the scan before, if there was one.
  uint32_t depth = 0;
  RunStart next = RunStart::Part;
};

/// What the text has of a feature. Nearly every feature is plain: a polygon or polygons, properties, and maybe an id.
/// JavaScript makes the rest of such a one far faster than it parses it.
// Shared with web/.
enum class FeatureForm : uint8_t { Whole, Properties, IdAndProperties, PropertiesAndId };

/// Numbers that go with a scan's lists.
struct ScanSummary {
  static constexpr uint32_t kNowhere = UINT32_MAX;

  ScanOutcome outcome = ScanOutcome::Done;
  uint32_t end = 0;
  uint32_t cutShape = kNowhere;  ///< Where the coordinates start in which the piece ends, if it does.
  uint32_t cutList = kNowhere;   ///< The same for the items of a list that leads to no coordinates.

  /// Of `Coordinates`.
  uint32_t depth = 0, positions = 0;
  RunStart next = RunStart::Part;
};

struct Scan : ScanSummary {
  /// The features as a list, or the document. A geometry's `coordinates` is the index of its shape, where it has one.
  /// It is never any other number.
  std::string text;
  CompactShapes shapes;
  std::vector<uint32_t> shapeOffsets;  ///< In the piece.
  /// For each feature: its `FeatureForm` and, if it is plain, its shape.
  std::vector<uint32_t> features;

  struct Size {
    size_t text, shapes, shapeBytes;
  };
  [[nodiscard]] Size size() const { return {text.size(), shapes.starts.size(), shapes.bytes.size()}; }
  void truncate(const Size& to) {
    text.resize(to.text);
    shapes.starts.resize(to.shapes);
    shapeOffsets.resize(to.shapes);
    shapes.bytes.resize(to.shapeBytes);
  }
};

/// `Cursor::kPadding` NULs must follow the piece.
Scan scanJson(std::string_view piece, const ScanRequest& request);

}  // namespace bdg
