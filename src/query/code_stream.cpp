#include "query/code_stream.h"

#include "code/text_code.h"
#include "volume/ground_needs.h"

namespace bdg {
namespace {

/// Small enough that the strings of a batch die young in JavaScript's heap.
constexpr Int kCellsInBlock = 4096;
constexpr size_t kBytesInBatch = 64'000;
constexpr int kMostStepsInBatch = 512;
constexpr Int kMostRowsInBand = 4096;

using Letters = char __attribute__((vector_size(kLongestCode)));

void spell(const Cell& cell, Letters& letters) { writeCode(cell, reinterpret_cast<char*>(&letters)); }

bool fills(const Spans& spans, const Box& cells) {
  Int missing = cells.size().x * cells.size().y;
  for (const Span& span : spans) {
    if (span.z0 == cells.low.z && span.z1 == cells.high.z) missing -= span.x1 - span.x0;
  }
  return missing == 0;
}

}  // namespace

CodeStream::CodeStream(VolumeRef volume, int level, Containment containment, bool isCompact)
    : volume_(std::move(volume)), level_(level), containment_(containment) {
  if (isCompact && level > 1) {
    awaitAll(volume_->cover(Window::over(volume_->bounds(), stepOf(1)), Containment::Overlap), 1);
  } else {
    blocks_.emplace(volume_, level, kCellsInBlock);
  }
}

std::optional<std::string_view> CodeStream::next() {
  length_ = 0;
  const uint32_t misses = SurfaceStore::misses;
  for (int step = 0; step < kMostStepsInBatch && SurfaceStore::misses == misses && length_ < kBytesInBatch; ++step) {
    if (blocks_ ? writeBlock() : openCell()) continue;
    if (length_ == 0) return std::nullopt;
    break;
  }
  return std::string_view(text_).substr(0, length_);
}

bool CodeStream::writeBlock() {
  if (!block_) block_ = blocks_->next();
  if (!block_) return false;
  if (requestGround(*volume_, {stepOf(level_), *block_})) writeAll(*std::exchange(block_, std::nullopt));
  return true;
}

bool CodeStream::openCell() {
  if (waiting_.empty()) return false;
  const Cell cell = waiting_.back();
  const bool readsFinest =
      cell.level + 1 == level_ || volume_->bounds().roundedOut(stepOf(level_)).contains(cell.box());
  if (readsFinest && !requestGround(*volume_, Window::over(cell.box(), stepOf(level_)))) return true;
  waiting_.pop_back();
  if (isFull(cell)) {
    *writeCode(cell, extend(codeLength(cell.level, true) + 1)) = '\n';
  } else if (const Window children = Window::over(cell.box(), stepOf(cell.level + 1)); cell.level + 1 < level_) {
    awaitAll(volume_->cover(children, Containment::Overlap), cell.level + 1);
  } else {
    writeAll(children.cells);
  }
  return true;
}

/// Whether every cell of the stream's level within it belongs.
bool CodeStream::isFull(const Cell& cell) const {
  const Box box = cell.box();
  if (!volume_->bounds().roundedOut(stepOf(level_)).contains(box)) return false;
  if (!volume_->cover(Window::over(box, stepOf(cell.level)), Containment::Inside).empty()) return true;
  const Window children = Window::over(box, stepOf(cell.level + 1));
  if (!fills(volume_->cover(children, Containment::Overlap), children.cells)) return false;

  // The boundary passes through it, but perhaps through its outermost cells only.
  Window band = Window::over(box, stepOf(level_));
  const Int north = band.cells.high.y;
  for (Int rows = 1; band.cells.low.y < north; rows = std::min(4 * rows, kMostRowsInBand)) {
    band.cells.high.y = std::min(band.cells.low.y + rows, north);
    if (!fills(volume_->cover(band, containment_), band.cells)) return false;
    band.cells.low.y = band.cells.high.y;
  }
  return true;
}

void CodeStream::awaitAll(const Spans& spans, int level) {
  for (const Span& span : spans) {
    for (Int x = span.x0; x < span.x1; ++x) {
      for (Int z = span.z0; z < span.z1; ++z) waiting_.push_back({{x, span.y, z}, level});
    }
  }
}

/// Each letter of a code depends on the column or on the layer, never on both. A code is thus that of its column in
/// layer 0, with the bits flipped that tell its layer from layer 0 in any one column.
void CodeStream::writeAll(const Box& cells) {
  const Spans spans = volume_->cover({stepOf(level_), cells}, containment_);
  if (spans.empty()) return;

  struct Flips {
    Letters bits{};
  };
  std::vector<Flips> layers(static_cast<size_t>(cells.size().z));
  Letters column{};
  spell({Int3(0), level_}, column);
  for (Int z = cells.low.z; Flips& layer : layers) {
    spell({{0, 0, z++}, level_}, layer.bits);
    layer.bits ^= column;
  }

  const size_t length = codeLength(level_, true);
  for (const Span& span : spans) {
    char* out = extend(static_cast<size_t>(span.count()) * (length + 1));
    for (Int x = span.x0; x < span.x1; ++x) {
      spell({{x, span.y, 0}, level_}, column);
      for (const Flips& layer : std::span(layers).subspan(span.z0 - cells.low.z, span.z1 - span.z0)) {
        const Letters code = column ^ layer.bits;
        std::memcpy(out, &code, sizeof code);
        out += length;
        *out++ = '\n';
      }
    }
  }
}

char* CodeStream::extend(size_t length) {
  length_ += length;
  if (text_.size() < length_ + kLongestCode) text_.resize(2 * length_ + kLongestCode);
  return &text_[length_ - length];
}

}  // namespace bdg
