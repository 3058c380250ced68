#include "query/counter.h"

#include "base/error.h"
#include "volume/ground_needs.h"

namespace bdg {
namespace {

constexpr Int kLargestCount = Int{1} << 53;
constexpr size_t kSpansPerBand = 8192;
constexpr Int kMostRowsPerBand = 8192;

}  // namespace

Counter::Counter(VolumeRef volume, int level, Containment containment)
    : volume_(std::move(volume)), rest_(Window::over(volume_->bounds(), stepOf(level))), containment_(containment) {}

double Counter::progress() const {
  const Int rows = volume_->bounds().cells(rest_.step).size().y;
  return rest_.cells.empty() ? 1 : 1 - static_cast<double>(rest_.cells.size().y) / static_cast<double>(rows);
}

bool Counter::advance() {
  Window band = rest_;
  band.cells.high.y = std::min(band.cells.low.y + rows_, band.cells.high.y);
  while (band.cells.size().y > 1 && !isGroundAffordable(*volume_, band)) band.cells.high.y -= band.cells.size().y / 2;
  if (!requestGround(*volume_, band)) return false;
  const Spans spans = volume_->cover(band, containment_);
  rest_.cells.low.y = band.cells.high.y;
  for (const Span& span : spans) {
    if (span.cells().volume() > kLargestCount || count_ + span.count() > kLargestCount) {
      fail("too-large", "The zone has more than 2^53 cells at this level, which a number cannot hold exactly.");
    }
    count_ += span.count();
  }
  rows_ = spans.size() > kSpansPerBand ? ceilDiv(rows_, 2) : std::min(2 * rows_, kMostRowsPerBand);
  return rest_.cells.empty();
}

}  // namespace bdg
