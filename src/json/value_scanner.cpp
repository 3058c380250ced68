// Compiled for speed.
#include "json/value_scanner.h"

#include <rapidjson/reader.h>

#include <array>

namespace bdg {
namespace {

using Place = ValueScanner::Place;

constexpr std::string_view kNumberCharacters = "0123456789+-.eE";
constexpr unsigned kFlags = rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseFullPrecisionFlag;

size_t endOfNumber(std::string_view text, size_t start) {
  return std::min(text.find_first_not_of(kNumberCharacters, start), text.size());
}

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
  Handler(std::string_view text, Stream& stream, Scan& scan, CoordinateReader& coordinates, Place place)
      : text_(text),
        stream_(stream),
        scan_(scan),
        coordinates_(coordinates),
        copied_(stream.Tell()),
        stopsAtList_(place == Place::Root),
        depth_(place == Place::Member ? 1 : 0) {
    members_[depth_] = place == Place::Member ? Member::Other : Member::Geometry;
    items_[depth_] = Scan::kNowhere;
  }

  /// Why it stopped the parser, if it did.
  ScanOutcome outcome = ScanOutcome::Broken;
  double lastNumber = 0;

  void copyUpTo(size_t end) {
    scan_.text.append(text_.substr(copied_, end - copied_));
    copied_ = end;
  }

  // NOLINTBEGIN(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)
  bool Int(int value) { return Double(value); }
  bool Uint(unsigned value) { return Double(value); }
  bool Int64(int64_t value) { return Double(static_cast<double>(value)); }
  bool Uint64(uint64_t value) { return Double(static_cast<double>(value)); }

  bool Double(double value) {
    lastNumber = value;
    if (members_[depth_] != Member::Coordinates) return true;
    replace(text_.find_last_not_of(kNumberCharacters, stream_.Tell() - 1) + 1, stream_.Tell(), "null");
    return true;
  }

  /// It may be a number that `repair` has hidden.
  bool Null() {
    const size_t start = stream_.Tell() - 4;
    if (members_[depth_] == Member::Coordinates && text_[start] != 'n')
      replace(start, endOfNumber(text_, start), "null");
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

  bool StartObject() { return enter(Member::Other); }
  bool EndObject(rapidjson::SizeType /*size*/) { return leave(); }

  bool StartArray() {
    const Member member = members_[depth_];
    if (member == Member::Features && stopsAtList_) return stop(ScanOutcome::More);
    if (member == Member::Coordinates) takeCoordinates();
    const uint32_t items = member == Member::Other ? stream_.Tell() : Scan::kNowhere;
    return enter(member == Member::Geometry ? member : Member::Other, items);
  }

  bool EndArray(rapidjson::SizeType /*size*/) { return leave(); }
  // NOLINTEND(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

  /// As `Scan::cutList`, for the value in hand.
  [[nodiscard]] uint32_t openList() const { return items_[depth_]; }

  [[nodiscard]] bool isTooLarge() const { return values_ > kMostJsonValues; }

 private:
  /// What the value in hand is to the one that holds it. Only those of `Geometry` lead to coordinates.
  enum class Member : uint8_t { Geometry, Coordinates, Features, Other };

  bool enter(Member first, uint32_t items = Scan::kNowhere) {
    if (depth_ == kDeepestJson) return stop(ScanOutcome::TooDeep);
    members_[++depth_] = first;
    items_[depth_] = items;
    ++values_;
    return true;
  }

  bool leave() {
    --depth_;
    return true;
  }

  bool stop(ScanOutcome why) {
    outcome = why;
    return false;
  }

  /// The parser then finds an empty list, or the end of the text if that is where they break off.
  [[gnu::noinline]] void takeCoordinates() {
    const size_t start = stream_.Tell() - 1;
    Cursor cursor{text_.data() + start};
    const bool isRead = coordinates_.read(cursor) != 0;
    const size_t end = cursor.at - text_.data();
    if (isRead) {
      replace(start, end, std::to_string(scan_.shapes.starts.size() - 1));
      stream_.src_ = stream_.head_ + end - 1;
      --values_;
    } else if (end == text_.size()) {
      stream_.src_ = stream_.head_ + end;
    }
  }

  void replace(size_t start, size_t end, std::string_view with) {
    copyUpTo(start);
    scan_.text += with;
    copied_ = end;
  }

  std::string_view text_;
  Stream& stream_;
  Scan& scan_;
  CoordinateReader& coordinates_;
  size_t copied_;
  bool stopsAtList_;
  std::array<Member, kDeepestJson + 1> members_;
  std::array<uint32_t, kDeepestJson + 1> items_;
  uint32_t depth_, values_ = 0;
};

/// Each like the one at `at`, from there on. Within a string, that does no harm.
void hideNumbers(std::string& text, size_t at) {
  const std::string number = text.substr(at, endOfNumber(text, at) - at);
  while (at != std::string::npos) {
    const size_t end = endOfNumber(text, at);
    if (end == at + number.size() &&
        (at == 0 || std::string_view("[,: \t\r\n").find(text[at - 1]) != std::string::npos))
      text.replace(at, number.size(), number.size(), ' ').replace(at, 4, "null");
    at = text.find(number, end);
  }
}

/// All escapes from \uD000 to \uDFFF, from the one at `at` on.
void hideSurrogates(std::string& text, size_t at) {
  for (; at != std::string::npos && at + 2 < text.size(); at = text.find('\\', at + 2)) {
    if (text[at + 1] == 'u' && (text[at + 2] | 0x20) == 'd') text[at] = '_';
  }
}

/// RapidJSON refuses two things that JavaScript takes: 1e999, which is how JSON says Infinity, and half an emoji.
/// This hides them from it, in a copy of the piece.
bool repair(const rapidjson::ParseResult& error, std::string_view piece, std::string& copy) {
  const bool isNumber = error.Code() == rapidjson::kParseErrorNumberTooBig;
  if (!isNumber && error.Code() != rapidjson::kParseErrorStringUnicodeSurrogateInvalid) return false;
  if (copy.empty()) copy = piece;
  (isNumber ? hideNumbers : hideSurrogates)(copy, error.Offset());
  return true;
}

}  // namespace

struct ValueScanner::Parsers {
  rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, Allocator> ofValues, ofNumbers;

  [[gnu::noinline]] static rapidjson::ParseResult parse(decltype(ofValues)& reader, Stream& stream, Handler& handler) {
    return reader.Parse<kFlags>(stream, handler);
  }
};

ValueScanner::ValueScanner(std::string_view piece, Scan& scan)
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): NULs follow it.
    : coordinates(piece.data(), scan, [this](const char* at, double& value) { return parseNumber(at, value); }),
      piece_(piece),
      scan_(scan),
      parsers_(std::make_unique<Parsers>()) {}

ValueScanner::~ValueScanner() = default;

const char* ValueScanner::parseNumber(const char* at, double& value) {
  if (*at != '-' && (*at < '0' || *at > '9')) return nullptr;
  Stream stream(at);
  Handler handler({}, stream, scan_, coordinates, Place::Member);
  const bool isRead = !Parsers::parse(parsers_->ofNumbers, stream, handler).IsError();
  value = handler.lastNumber;
  // One that is cut short stands for whatever the next piece makes of it.
  return isRead || stream.src_ == piece_.data() + piece_.size() ? stream.src_ : nullptr;
}

ValueScanner::Result ValueScanner::scan(size_t from, Place place) {
  const Scan::Size before = scan_.size();
  constexpr int kMostRepairs = 256;
  for (int repairs = 0;; ++repairs) {
    Stream stream(repaired_.empty() ? piece_.data() : repaired_.c_str());
    stream.src_ += from;
    Handler handler(piece_, stream, scan_, coordinates, place);
    const rapidjson::ParseResult result = Parsers::parse(parsers_->ofValues, stream, handler);
    if (!result.IsError() && !handler.isTooLarge()) {
      handler.copyUpTo(stream.Tell());
      return {ScanOutcome::Done, stream.Tell()};
    }
    scan_.truncate(before);
    if (!result.IsError()) return {ScanOutcome::TooLarge, stream.Tell()};
    if (repairs < kMostRepairs && repair(result, piece_, repaired_)) continue;
    scan_.cutList = handler.openList();
    return {handler.outcome, handler.outcome == ScanOutcome::More ? stream.Tell() : result.Offset()};
  }
}

}  // namespace bdg
