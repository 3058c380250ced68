#include "query/code_stream.h"

#include <cstring>

#include "code/text_code.h"
#include "query/window_walk.h"

namespace bdg {
namespace {

/// Small enough that the strings of a batch die young in JavaScript's heap.
constexpr size_t kBytesInBatch = 64'000;
constexpr Int kLayersAtATime = 1024;

using Letters = char __attribute__((vector_size(kLongestCode)));

void spell(const Cell& cell, Letters& letters) { writeCode(cell, reinterpret_cast<char*>(&letters)); }

Int columnsOf(const Box& cells) { return cells.size().x * cells.size().y; }

/// Each letter of a code depends on the column or on the layer, never on both. A code is thus that of its column in
/// layer 0, with the bits flipped that tell its layer from layer 0 in any one column.
class StackWriter {
 public:
  StackWriter(int level, Int bottom, Int top)
      : level_(level), bottom_(bottom), layers_(static_cast<size_t>(top - bottom)) {
    Letters origin{};
    spell({Int3(0), level}, origin);
    for (Int z = bottom; Flips& layer : layers_) {
      spell({{0, 0, z++}, level}, layer.bits);
      layer.bits ^= origin;
    }
  }

  /// It writes past the last code, by less than `kLongestCode`.
  void write(Int x, const Span& span, char* out) const {
    const size_t length = codeLength(level_, true);
    Letters column{};
    spell({{x, span.y, 0}, level_}, column);
    for (const Flips& layer : std::span(layers_).subspan(span.z0 - bottom_, span.z1 - span.z0)) {
      const Letters code = column ^ layer.bits;
      std::memcpy(out, &code, sizeof code);
      out += length;
      *out++ = '\n';
    }
  }

 private:
  struct Flips {
    Letters bits{};
  };

  int level_;
  Int bottom_;
  std::vector<Flips> layers_;
};

}  // namespace

Steps CodeStream::run() {
  if (volume_->bounds().empty()) co_return;
  const int first = isCompact_ ? 1 : level_;
  const Window whole = Window::over(volume_->bounds(), stepOf(first));
  if (first == level_) {
    co_yield writeAll(whole);
  } else {
    co_yield writeCompact(whole, first);
  }
}

Steps CodeStream::writeAll(Window whole) {
  for (WindowWalk walk({volume_.get()}, whole); !walk.isDone(); co_yield walk.cost()) {
    if (const std::optional<Window> window = walk.next()) {
      const Spans spans = volume_->cover(*window, containment_);
      co_yield writeSpans(spans);
    }
    if (!isCompact_) report(walk.progress());
  }
}

Steps CodeStream::writeSpans(const Spans& spans) {
  if (spans.empty()) co_return;
  const Int top = std::ranges::max(spans, {}, &Span::z1).z1;
  for (Int bottom = std::ranges::min(spans, {}, &Span::z0).z0; bottom < top; bottom += kLayersAtATime) {
    const StackWriter writer(level_, bottom, std::min(bottom + kLayersAtATime, top));
    for (Span span : spans) {
      span.z0 = std::max(span.z0, bottom);
      span.z1 = std::min(span.z1, bottom + kLayersAtATime);
      for (Int x = span.x0; x < span.x1 && span.z0 < span.z1; ++x) {
        writer.write(x, span, extend(static_cast<size_t>(span.z1 - span.z0) * (codeLength(level_, true) + 1)));
        co_yield orEndOfBatch(5);
      }
    }
    co_yield static_cast<double>(spans.size() + 5 * std::min(top - bottom, kLayersAtATime));
  }
}

Steps CodeStream::writeCompact(Window whole, int level) {
  for (WindowWalk walk({volume_.get()}, whole); !walk.isDone(); co_yield walk.cost()) {
    const std::optional<Window> window = walk.next();
    const Spans spans = window ? volume_->cover(*window, Containment::Overlap) : Spans();
    for (const Span& span : spans) {
      for (Int i = 0; i < span.count(); ++i) {
        const Cell cell{{span.x0 + i / (span.z1 - span.z0), span.y, span.z0 + i % (span.z1 - span.z0)}, level};
        const Window children = Window::over(cell.box(), stepOf(level + 1));
        bool isFull = false;
        co_yield checkFull(cell, isFull);
        if (isFull) {
          *writeCode(cell, extend(codeLength(level, true) + 1)) = '\n';
          co_yield orEndOfBatch(10);
        } else {
          if (level + 1 == level_) {
            co_yield writeAll(children);
          } else {
            co_yield writeCompact(children, level + 1);
          }
        }
      }
    }
    if (level == 1) report(walk.progress());
  }
}

/// Whether every cell of the stream's level within it belongs.
Steps CodeStream::checkFull(Cell cell, bool& isFull) {
  const Box box = cell.box();
  if (!volume_->bounds().roundedOut(stepOf(level_)).contains(box)) co_return;
  if (cell.level + 1 < level_) {
    co_yield checkFilled(Window::over(box, stepOf(cell.level)), Containment::Inside, isFull);
    if (isFull) co_return;
    co_yield checkFilled(Window::over(box, stepOf(cell.level + 1)), Containment::Overlap, isFull);
    if (!isFull) co_return;
  }
  // The boundary passes through it, but perhaps through its outermost cells only.
  Window band = Window::over(box, stepOf(level_));
  const Int north = band.cells.high.y;
  for (Int rows = 8; band.cells.low.y < north; rows *= 4) {
    band.cells.high.y = std::min(band.cells.low.y + rows, north);
    co_yield checkFilled(band, containment_, isFull);
    if (!isFull) co_return;
    band.cells.low.y = band.cells.high.y;
  }
}

Steps CodeStream::checkFilled(Window whole, Containment containment, bool& isFilled) {
  Int filled = 0;
  Int seen = 0;
  for (WindowWalk walk({volume_.get()}, whole); !walk.isDone() && filled == seen; co_yield walk.cost()) {
    const std::optional<Window> window = walk.next();
    if (!window) continue;
    seen += columnsOf(window->cells);
    for (const Span& span : volume_->cover(*window, containment)) {
      if (span.z0 == whole.cells.low.z && span.z1 == whole.cells.high.z) filled += span.x1 - span.x0;
    }
  }
  isFilled = filled == columnsOf(whole.cells);
}

char* CodeStream::extend(size_t length) {
  length_ += length;
  if (text_.size() < length_ + kLongestCode) text_.resize(2 * length_ + kLongestCode);
  return &text_[length_ - length];
}

double CodeStream::orEndOfBatch(double cost) const { return length_ < kBytesInBatch ? cost : Steps::kCostOfStep; }

}  // namespace bdg
