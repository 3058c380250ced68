// Compiled for speed.
#include "json/scanner.h"

#include <rapidjson/reader.h>

#include <array>
#include <tuple>

namespace bdg {
namespace {

constexpr std::string_view kSpace = " \t\r\n";
constexpr std::string_view kNumberCharacters = "0123456789+-.eE";

/// Unlike RapidJSON's own streams, it is up to date whenever the handler is called.
struct Stream : rapidjson::StringStream {
  using rapidjson::StringStream::StringStream;
};

/// Unlike RapidJSON's own, it throws when memory runs out.
struct Allocator {
  // NOLINTBEGIN(readability-identifier-naming)
  static void* Realloc(void* old, size_t oldSize, size_t size) {
    void* grown = ::operator new(size);
    if (old != nullptr) std::memcpy(grown, old, std::min(oldSize, size));
    Free(old);
    return grown;
  }
  static void Free(void* memory) { ::operator delete(memory); }
  // NOLINTEND(readability-identifier-naming)
};

/// Hears of one value, and copies its text without its coordinates.
class Handler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Handler> {
 public:
  Handler(std::string_view text, const Stream& stream, Scan& scan, bool stopsAtList)
      : text_(text), stream_(stream), scan_(scan), copied_(stream.Tell()), stopsAtList_(stopsAtList) {}

  /// Why it stopped the parser, if it did.
  ScanOutcome outcome = ScanOutcome::Broken;

  void copyUpTo(size_t end) {
    scan_.text.append(text_.substr(copied_, end - copied_));
    copied_ = end;
  }

  // NOLINTBEGIN(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)
  bool Default() {
    coordinates_.spoil();
    return true;
  }
  bool Int(int value) { return Double(value); }
  bool Uint(unsigned value) { return Double(value); }
  bool Int64(int64_t value) { return Double(static_cast<double>(value)); }
  bool Uint64(uint64_t value) { return Double(static_cast<double>(value)); }

  bool Double(double value) {
    if (coordinates_.isReading()) {
      coordinates_.number(value);
    } else if (members_[depth_] == Member::Coordinates) {
      replace(text_.find_last_not_of(kNumberCharacters, stream_.Tell() - 1) + 1, "null");
    }
    return true;
  }

  bool Key(const char* characters, rapidjson::SizeType length, bool /*isCopy*/) {
    const std::string_view key(characters, length);
    const bool isReached = members_[depth_ - 1] == Member::Geometry;
    Member& member = members_[depth_] = Member::Other;
    if (isReached && key == "coordinates") member = Member::Coordinates;
    if (isReached && (key == "geometry" || key == "geometries" || key == "horizontalProjection")) {
      member = Member::Geometry;
    }
    if (depth_ == 1 && (key == "features" || key == "UASZoneList")) member = Member::Features;
    return true;
  }

  bool StartObject() {
    coordinates_.spoil();
    return enter(Member::Other);
  }

  bool EndObject(rapidjson::SizeType /*size*/) {
    --depth_;
    return true;
  }

  bool StartArray() {
    const Member member = members_[depth_];
    if (member == Member::Features && stopsAtList_) return stop(ScanOutcome::More);
    if (member == Member::Coordinates) std::tie(start_, valuesBefore_) = std::pair(stream_.Tell() - 1, values_);
    if (member == Member::Coordinates || coordinates_.isReading()) coordinates_.startList();
    return enter(member == Member::Geometry ? member : Member::Other);
  }

  bool EndArray(rapidjson::SizeType size) {
    --depth_;
    if (!coordinates_.isReading() || !coordinates_.endList(size)) return true;
    replace(start_, std::to_string(scan_.coordinates.shapes.size() - 1));
    values_ = valuesBefore_;
    return true;
  }
  // NOLINTEND(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

  [[nodiscard]] bool isTooLarge() const { return values_ > kMostJsonValues; }

 private:
  /// What the value in hand is to the one that holds it. Only those of `Geometry` lead to coordinates.
  enum class Member : uint8_t { Geometry, Coordinates, Features, Other };

  bool enter(Member first) {
    if (depth_ == kDeepestJson) return stop(ScanOutcome::TooDeep);
    members_[++depth_] = first;
    ++values_;
    return true;
  }

  bool stop(ScanOutcome why) {
    outcome = why;
    return false;
  }

  /// From `start` to what has just been read.
  void replace(size_t start, std::string_view with) {
    copyUpTo(start);
    scan_.text += with;
    copied_ = stream_.Tell();
  }

  std::string_view text_;
  const Stream& stream_;
  Scan& scan_;
  CoordinateReader coordinates_{scan_.coordinates};
  size_t copied_, start_ = 0;
  bool stopsAtList_;
  std::array<Member, kDeepestJson + 1> members_{};
  uint32_t depth_ = 0, values_ = 0, valuesBefore_ = 0;
};

class Scanner {
 public:
  Scanner(const std::string& piece, const ScanRequest& request) : piece_(piece), request_(request) {}

  Scan run() && {
    if (request_.kind == ScanKind::Features) {
      scanFeatures();
    } else if (scanValue() && (next() != '\0' || at_ < piece_.size() || !request_.isLast)) {
      fail(ScanOutcome::Broken, at_);
    }
    return std::move(scan_);
  }

 private:
  /// After any spaces. NUL at the end.
  char next() {
    at_ = std::min(piece_.find_first_not_of(kSpace, at_), piece_.size());
    return piece_[at_];
  }

  /// What breaks off at the end of a piece may go on in the next.
  void fail(ScanOutcome outcome, size_t at) {
    constexpr size_t kLongestToken = 16;
    const bool isCutShort = outcome == ScanOutcome::Broken && !request_.isLast && at + kLongestToken >= piece_.size();
    scan_.outcome = isCutShort ? ScanOutcome::More : outcome;
    if (!isCutShort) scan_.end = at;
  }

  void scanFeatures() {
    scan_.text = "[";
    scan_.coordinates.lonLat.reserve(piece_.size() / 10);
    for (bool isFirst = request_.isFirst;; isFirst = false) {
      scan_.end = at_;
      if (next() == ']') {
        scan_.end = at_;
        break;
      }
      if (!isFirst && piece_[at_] != ',') {
        fail(ScanOutcome::Broken, at_);
        break;
      }
      at_ += isFirst ? 0 : 1;
      if (!scanValue()) break;
      scan_.text += ',';
    }
    if (scan_.text.back() == ',') scan_.text.pop_back();
    scan_.text += ']';
  }

  /// If it fails, it leaves the text and the coordinates as they were.
  bool scanValue() {
    const size_t textSize = scan_.text.size();
    const size_t shapes = scan_.coordinates.shapes.size();
    const PackedShape before = scan_.coordinates.end();
    constexpr int kMostRepairs = 256;
    for (int repairs = 0;; ++repairs) {
      Stream stream(repaired_.empty() ? piece_.c_str() : repaired_.c_str());
      stream.src_ += at_;
      Handler handler(piece_, stream, scan_, request_.kind == ScanKind::ToList);
      const rapidjson::ParseResult result =
          reader_.Parse<rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseFullPrecisionFlag>(stream, handler);
      const bool mayGoOn = !request_.isLast && stream.Tell() == piece_.size();
      if (!result.IsError() && !mayGoOn && !handler.isTooLarge()) {
        handler.copyUpTo(at_ = stream.Tell());
        return true;
      }
      scan_.text.resize(textSize);
      scan_.coordinates.shapes.resize(shapes);
      scan_.coordinates.truncate(before);
      if (repairs < kMostRepairs && repair(result)) continue;

      const bool isAtList = handler.outcome == ScanOutcome::More;
      fail(!result.IsError() && !mayGoOn ? ScanOutcome::TooLarge : handler.outcome,
           result.IsError() && !isAtList ? result.Offset() : stream.Tell());
      return false;
    }
  }

  /// RapidJSON refuses two things that JavaScript takes: 1e999, which is how JSON says Infinity, and half an emoji.
  /// This hides one from it, in a copy of the piece.
  bool repair(const rapidjson::ParseResult& error) {
    const bool isNumber = error.Code() == rapidjson::kParseErrorNumberTooBig;
    if (!isNumber && error.Code() != rapidjson::kParseErrorStringUnicodeSurrogateInvalid) return false;
    if (repaired_.empty()) repaired_ = piece_;
    const size_t at = error.Offset();
    if (isNumber) {
      const size_t length = std::min(piece_.find_first_not_of(kNumberCharacters, at), piece_.size()) - at;
      repaired_.replace(at, length, length, ' ').replace(at, 4, "null");
    } else {
      repaired_[at] = '_';
    }
    return true;
  }

  const std::string& piece_;
  std::string repaired_;
  ScanRequest request_;
  rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, Allocator> reader_;
  size_t at_ = 0;
  Scan scan_;
};

}  // namespace

Scan scanJson(const std::string& piece, const ScanRequest& request) { return Scanner(piece, request).run(); }

}  // namespace bdg
