// Compiled for speed.
#include "json/scanner.h"

#include "json/value_scanner.h"

namespace bdg {
namespace {

using Place = ValueScanner::Place;

class Scanner {
 public:
  Scanner(std::string_view piece, const ScanRequest& request) : piece_(piece), request_(request) {}

  Scan run() && {
    if (request_.kind == ScanKind::Features) {
      scanFeatures();
    } else if (request_.kind == ScanKind::Coordinates) {
      scanCoordinates();
    } else if (scanValue(request_.kind == ScanKind::ToList ? Place::Root : Place::Feature)) {
      text_.peek();
      if (!isAtEnd() || !request_.isLast) fail(ScanOutcome::Broken, offset());
    }
    const CoordinateReader& reader = values_.coordinates;
    if (reader.failedAt == piece_.data() + piece_.size()) scan_.cutShape = reader.failedFrom - piece_.data();
    return std::move(scan_);
  }

 private:
  [[nodiscard]] size_t offset() const { return text_.at - piece_.data(); }
  [[nodiscard]] bool isAtEnd() const { return offset() == piece_.size(); }

  /// What breaks off at the end of a piece may go on in the next.
  void fail(ScanOutcome outcome, size_t at) {
    constexpr size_t kLongestToken = 16;
    const bool isCutShort = outcome == ScanOutcome::Broken && !request_.isLast && at + kLongestToken >= piece_.size();
    scan_.outcome = isCutShort ? ScanOutcome::More : outcome;
    if (!isCutShort) scan_.end = at;
  }

  void scanCoordinates() {
    CoordinateReader::Progress progress{.at = text_.at, .depth = request_.depth, .next = request_.next};
    if (!values_.coordinates.readRuns(text_, progress)) {
      scan_.outcome = isAtEnd() && !request_.isLast && progress.positions > 0 ? ScanOutcome::More : ScanOutcome::Broken;
    }
    scan_.end = progress.at - piece_.data();
    scan_.depth = progress.depth;
    scan_.positions = progress.positions;
    scan_.next = progress.next;
  }

  void scanFeatures() {
    scan_.text = "[";
    for (bool isFirst = request_.isFirst;; isFirst = false) {
      scan_.end = offset();
      if (text_.peek() == ']') {
        scan_.end = offset();
        break;
      }
      if (!isFirst && !text_.take(',')) {
        fail(ScanOutcome::Broken, offset());
        break;
      }
      if (!scanFeature()) break;
      scan_.text += ',';
    }
    if (scan_.text.back() == ',') scan_.text.pop_back();
    scan_.text += ']';
  }

  /// If it fails, it leaves the scan's contents as they were.
  bool scanFeature() {
    const Cursor start = text_;
    const Scan::Size before = scan_.size();
    if (scanPlainFeature()) return true;
    scan_.truncate(before);
    if (isAtEnd() && !request_.isLast) return fail(ScanOutcome::Broken, offset()), false;
    text_ = start;
    if (!scanValue(Place::Feature)) return false;
    if (isAtEnd() && !request_.isLast) {
      // It may be the start of a number.
      scan_.truncate(before);
      return fail(ScanOutcome::Broken, offset()), false;
    }
    note(FeatureForm::Whole, 0);
    return true;
  }

  void note(FeatureForm form, uint32_t shape) {
    scan_.features.push_back(static_cast<uint32_t>(form));
    scan_.features.push_back(shape);
  }

  bool scanValue(Place place) {
    const auto [outcome, at] = values_.scan(offset(), place);
    if (outcome != ScanOutcome::Done) return fail(outcome, at), false;
    text_.at = piece_.data() + at;
    return true;
  }

  /// Calls `readMember()` at each key of an object, which returns whether it has read that member.
  bool readObject(auto&& readMember) {
    if (!text_.take('{')) return false;
    do {
      if (!readMember()) return false;
    } while (text_.take(','));
    return text_.take('}');
  }

  /// Whether this key comes next, and for the first time.
  [[gnu::always_inline]] bool takeKey(std::string_view key, bool& isSeen) {
    Cursor after = text_;
    if (isSeen || !after.take(key) || !after.take(':')) return false;
    text_ = after;
    return isSeen = true;
  }

  /// Whatever it does not expect, right or wrong, it leaves to RapidJSON.
  bool scanPlainFeature() {
    bool hasType = false;
    bool hasGeometry = false;
    bool hasProperties = false;
    bool hasId = false;
    bool isIdFirst = false;
    const auto copyValue = [&] {
      if (hasId && hasProperties) scan_.text += ',';
      const auto [outcome, at] = values_.scan(offset(), Place::Member);
      text_.at = piece_.data() + at;
      return outcome == ScanOutcome::Done;
    };
    const bool isRead = readObject([&] {
      if (takeKey(R"("type")", hasType)) return text_.take(R"("Feature")");
      if (takeKey(R"("properties")", hasProperties)) return copyValue();
      if (takeKey(R"("geometry")", hasGeometry)) return readPolygons();
      isIdFirst = !hasProperties;
      return takeKey(R"("id")", hasId) && copyValue();
    });
    if (!isRead || !hasType || !hasGeometry || !hasProperties) return false;
    const FeatureForm withId = isIdFirst ? FeatureForm::IdAndProperties : FeatureForm::PropertiesAndId;
    note(hasId ? withId : FeatureForm::Properties, scan_.shapes.starts.size() - 1);
    return true;
  }

  bool readPolygons() {
    bool hasType = false;
    bool hasCoordinates = false;
    uint32_t depthOfType = 0;
    uint32_t depth = 0;
    const bool isRead = readObject([&] {
      if (takeKey(R"("coordinates")", hasCoordinates)) return (depth = values_.coordinates.read(text_)) != 0;
      if (!takeKey(R"("type")", hasType)) return false;
      depthOfType = text_.take(R"("Polygon")") ? 3 : text_.take(R"("MultiPolygon")") ? 4 : 0;
      return depthOfType != 0;
    });
    return isRead && depth == depthOfType;
  }

  std::string_view piece_;
  ScanRequest request_;
  Cursor text_{piece_.data()};  // NOLINT(bugprone-suspicious-stringview-data-usage): NULs follow it.
  Scan scan_;
  ValueScanner values_{piece_, scan_};
};

}  // namespace

Scan scanJson(std::string_view piece, const ScanRequest& request) { return Scanner(piece, request).run(); }

}  // namespace bdg
